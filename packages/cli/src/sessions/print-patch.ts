import { pipeline } from 'node:stream/promises';
import { printable } from '../output.js';

/** Streams a patch to stdout: as its bytes, as safe text on a terminal, or as the `patch` of an object with `jsonFields`. */
export async function printPatch(patch: Iterable<Buffer>, jsonFields: object | undefined): Promise<void> {
  function* formatOutput(): Generator<Buffer | string> {
    if (jsonFields) {
      yield JSON.stringify({ ...jsonFields, patch: '' }, null, 2).replace(/"\n}$/, '');
      for (const text of decodeChunks(patch)) yield JSON.stringify(text).slice(1, -1);
      yield '"\n}\n';
    } else if (process.stdout.isTTY) {
      for (const text of decodeChunks(patch)) yield printable(text.replace(/\r(?=\n|$)/g, ''));
    } else yield* patch;
  }
  try {
    await pipeline(formatOutput, process.stdout, { end: false });
  } catch (error) {
    // A reader such as `head` may exit early.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}

function* decodeChunks(chunks: Iterable<Buffer>): Generator<string> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  for (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
