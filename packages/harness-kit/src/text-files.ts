import { readFileSync } from 'node:fs';

/** A text file without its BOM, and with plain line ends. */
export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, '\n');
}

export function readTextIfPresent(path: string): string | undefined {
  try {
    return readText(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
