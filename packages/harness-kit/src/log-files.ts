import { closeSync, existsSync, fstatSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';

const CHUNK_BYTES = 2 ** 18;
const NEWLINE = 10;

/** A log's lines, last first, so that a reader can stop where earlier launches end. A missing log has none. */
export function* linesFromEnd(path: string): Generator<Buffer> {
  if (!existsSync(path)) return;
  const file = openSync(path, 'r');
  try {
    let rest: Buffer[] = [];
    for (let position = fstatSync(file).size; position > 0; ) {
      let chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, position));
      position -= chunk.length;
      readSync(file, chunk, 0, chunk.length, position);
      for (let at = chunk.lastIndexOf(NEWLINE); at >= 0; at = chunk.lastIndexOf(NEWLINE)) {
        yield rest.length > 0 ? Buffer.concat([chunk.subarray(at + 1), ...rest]) : chunk.subarray(at + 1);
        [chunk, rest] = [chunk.subarray(0, at), []];
      }
      rest.unshift(chunk);
    }
    yield Buffer.concat(rest);
  } finally {
    closeSync(file);
  }
}

/** The logs below a folder that were written to since a time. `from` passes over the paths that sort before it. */
export function logsChangedSince(folder: string, since: number, from = ''): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (path < from.slice(0, path.length)) return [];
    if (entry.isDirectory()) return logsChangedSince(path, since, from);
    // Some file systems keep whole seconds.
    const changedAt = path.endsWith('.jsonl') ? statSync(path, { throwIfNoEntry: false })?.mtimeMs : undefined;
    return changedAt !== undefined && changedAt > since - 2000 ? [path] : [];
  });
}
