#!/usr/bin/env node
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytecodePath, chunkScript } from './compiled.js';

const chunks = new Map<string, { exports: unknown }>();
const { main } = load('./main.js') as typeof import('./main.js');

// Setting the code, and not calling process.exit, lets a long output drain into a pipe.
void main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});

/** `require`, with the bytecode that the build stored: compiling would take a third of a command's time. */
function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  let chunk = chunks.get(id);
  if (!chunk) {
    chunk = { exports: {} };
    chunks.set(id, chunk);
    const [file, bytecode] = [join(import.meta.dirname, id), bytecodePath(import.meta.dirname, id)];
    const script = chunkScript(
      file,
      readFileSync(file, 'utf8'),
      existsSync(bytecode) ? readFileSync(bytecode) : undefined,
    );
    script.runInThisContext()(chunk.exports, load, chunk, file, import.meta.dirname);
  }
  return chunk.exports;
}
