import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { RolldownOutput } from 'rolldown';
import { bytecodePath, chunkScript } from '../../packages/cli/src/compiled.js';

/** Larger chunks are HTTP libraries. Their bytecode would double the install size, for network-bound commands. */
const MAX_CHUNK_LENGTH = 450_000;

/** Writes each chunk's V8 code cache for the Node version that runs the build. */
export function writeBytecode(dist: string, { output }: RolldownOutput): void {
  for (const chunk of output) {
    if (chunk.type !== 'chunk' || chunk.code.length > MAX_CHUNK_LENGTH) continue;
    // `--no-lazy` compiles all functions eagerly. Restore it before serializing: V8 rejects a cache with other flags.
    setFlagsFromString('--no-lazy');
    const script = chunkScript(chunk.fileName, chunk.code);
    setFlagsFromString('--lazy');
    const path = bytecodePath(dist, chunk.fileName);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, script.createCachedData());
  }
}
