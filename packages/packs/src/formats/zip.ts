import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { WorkforceError } from '@agentworkforce/workload-router';
import { zipSync } from 'fflate';
import { type Entry, openPromise } from 'yauzl';
import { createSizeLimiter, type FileTree, writeContent } from '../files/tree.js';

const [FILE_TYPE, LINK, REGULAR] = [0o170000, 0o120000, 0o100000];
const UNIX = 3;
/** One date for every entry, so that the same persona gives the same bytes. */
const EPOCH = new Date(2000, 0, 1);

/** Unpacks into an empty folder. Nothing is unpacked unless every name stays inside it and the sizes are in bounds. */
export async function unzip(path: string, into: string): Promise<void> {
  try {
    // yauzl refuses absolute names and `..`, and stops an entry that inflates past the size that it states.
    const zip = await openPromise(path, { autoClose: false });
    try {
      const measure = createSizeLimiter(path);
      const entries: Entry[] = [];
      for await (const entry of zip.eachEntry()) {
        measure(entry.uncompressedSize);
        if ((modeOf(entry) & FILE_TYPE) === LINK) throw new Error(`${entry.fileName} is a link`);
        if (!entry.fileName.endsWith('/')) entries.push(entry);
      }
      for (const entry of entries) {
        const bytes = await buffer(await zip.openReadStreamPromise(entry));
        if (crc32(bytes) !== entry.crc32) throw new Error(`${entry.fileName} is damaged`);
        writeContent(join(into, entry.fileName), { bytes, executable: (modeOf(entry) & 0o100) !== 0 });
      }
    } finally {
      zip.close();
    }
  } catch (cause) {
    if (cause instanceof WorkforceError) throw cause;
    throw new WorkforceError('invalid-zip', `cannot unpack the zip: ${(cause as Error).message}`, { cause });
  }
}

export function zip(files: FileTree): Buffer {
  const entries = [...files].map(([name, { bytes, executable }]) => {
    const attrs = ((REGULAR | (executable ? 0o755 : 0o644)) << 16) >>> 0;
    return [name, [bytes, { os: UNIX, attrs, mtime: EPOCH }]];
  });
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

function modeOf({ externalFileAttributes }: Entry): number {
  return externalFileAttributes >>> 16;
}
