import { join } from 'node:path';
import { Script } from 'node:vm';

/** Where the build keeps a chunk's bytecode. V8's own check of it does not tell all Node releases apart, so the path does. */
export function bytecodePath(dist: string, chunk: string): string {
  return join(dist, 'bytecode', `${process.version}-${process.arch}`, `${chunk}.bin`);
}

/** A chunk as a function of CommonJS's variables. The build and the CLI must give V8 the same text. */
export function chunkScript(filename: string, source: string, cachedData?: Buffer): Script {
  return new Script(`(function(exports,require,module,__filename,__dirname){${source}\n})`, { filename, cachedData });
}
