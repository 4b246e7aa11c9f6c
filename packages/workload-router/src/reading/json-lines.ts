import { closeSync, existsSync, fstatSync, mkdirSync, openSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Appends in one write, on a new line even after a write that was cut short. Returns the size before it. */
export function appendLines(path: string, records: object[]): number {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const file = openSync(path, 'a+', 0o600);
  try {
    const { size } = fstatSync(file);
    const last = Buffer.from('\n');
    if (size > 0) readSync(file, last, 0, 1, size - 1);
    const lines = records.map((record) => `${JSON.stringify({ version: 1, ...record })}\n`);
    writeFileSync(file, (last.toString() === '\n' ? '' : '\n') + lines.join(''));
    return size;
  } finally {
    closeSync(file);
  }
}

export function readLines(path: string): string[] {
  if (!existsSync(path)) return [];
  const lines = new TextDecoder().decode(readFileSync(path)).replaceAll('\r', '\n').split('\n');
  return lines.filter((line) => line.trim());
}

/** Undefined for a line that is damaged, or of another version. */
export function parseLine<T>(line: string): T | undefined {
  try {
    const record = JSON.parse(line);
    return (record.version ?? 1) === 1 ? record : undefined;
  } catch {
    return undefined;
  }
}
