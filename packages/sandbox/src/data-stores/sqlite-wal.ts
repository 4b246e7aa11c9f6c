// The format is described at https://www.sqlite.org/fileformat2.html#the_write_ahead_log.
import { ftruncateSync, readSync, writeSync } from 'node:fs';

export const WAL_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
/** The lowest bit of the magic number gives the byte order of the checksums. */
const MAGIC = 0x377f0682;

type Checksum = [number, number];

/** Writes the committed transactions of the log `wal` into `database`, as a checkpoint would. Both are descriptors. */
export function applyWal(wal: number, database: number): void {
  const header = Buffer.alloc(WAL_HEADER_BYTES);
  if (readSync(wal, header, 0, header.length, 0) < header.length || (header.readUInt32BE(0) & ~1) !== MAGIC) return;
  const isBigEndian = (header.readUInt32BE(0) & 1) === 1;
  const pageSize = header.readUInt32BE(8);
  let checksum = computeChecksum([0, 0], header.subarray(0, 24), isBigEndian);
  if (!matchesChecksum(checksum, header, 24) || pageSize > 65_536) return;

  const frame = Buffer.alloc(FRAME_HEADER_BYTES + pageSize);
  const page = frame.subarray(FRAME_HEADER_BYTES);
  const committed = new Map<number, number>();
  const pending = new Map<number, number>();
  let pageCount = 0;
  for (
    let offset = header.length;
    readSync(wal, frame, 0, frame.length, offset) === frame.length;
    offset += frame.length
  ) {
    checksum = computeChecksum(computeChecksum(checksum, frame.subarray(0, 8), isBigEndian), page, isBigEndian);
    const hasCurrentSalt = frame.subarray(8, 16).equals(header.subarray(16, 24));
    if (!hasCurrentSalt || !matchesChecksum(checksum, frame, 16)) break;
    pending.set(frame.readUInt32BE(0), offset + FRAME_HEADER_BYTES);
    // Only the frame that commits a transaction has the database's size.
    if (frame.readUInt32BE(4) === 0) continue;
    pageCount = frame.readUInt32BE(4);
    for (const [pageNumber, pageOffset] of pending) committed.set(pageNumber, pageOffset);
    pending.clear();
  }
  for (const [pageNumber, pageOffset] of committed) {
    readSync(wal, page, 0, pageSize, pageOffset);
    writeSync(database, page, 0, pageSize, (pageNumber - 1) * pageSize);
  }
  if (pageCount > 0) ftruncateSync(database, pageCount * pageSize);
}

function computeChecksum([first, second]: Checksum, bytes: Buffer, isBigEndian: boolean): Checksum {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let offset = 0; offset < bytes.length; offset += 8) {
    first = (first + view.getUint32(offset, !isBigEndian) + second) >>> 0;
    second = (second + view.getUint32(offset + 4, !isBigEndian) + first) >>> 0;
  }
  return [first, second];
}

function matchesChecksum([first, second]: Checksum, bytes: Buffer, offset: number): boolean {
  return bytes.readUInt32BE(offset) === first && bytes.readUInt32BE(offset + 4) === second;
}
