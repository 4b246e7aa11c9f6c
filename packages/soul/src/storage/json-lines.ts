import { renameSync } from 'node:fs';
import { appendLines, parseLine, readLines } from '@agentworkforce/workload-router';

export { appendLines, parseLine, readLines };

/** A log is rotated above this size, and one rotated file is retained. */
const MAX_LOG_BYTES = 2 * 2 ** 20;

export function appendToLog(path: string, records: object[]): void {
  if (appendLines(path, records) > MAX_LOG_BYTES) renameSync(path, getRotatedPath(path));
}

/** Returns the records oldest first. Only lines that contain `substring` are parsed. */
export function readLog<T>(path: string, substring: string = ''): T[] {
  return [...readLines(getRotatedPath(path)), ...readLines(path)]
    .filter((line) => line.includes(substring))
    .flatMap((line) => parseLine<T>(line) ?? []);
}

function getRotatedPath(path: string): string {
  return path.replace(/\.jsonl$/, '.older.jsonl');
}
