import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Destination } from './destination.js';

/** Returns `<file>.new`, or `<file>.new<copyNumber>` after the first conflict. Layers do not load these files. */
export function getConflictCopyName(file: string, copyNumber: number): string {
  return `${file}.new${copyNumber > 1 ? copyNumber : ''}`;
}

/** Lists the `.new` conflict copies of `files` that exist on disk. */
export function listConflictCopies(files: string[], { dir }: Destination): { file: string; copy: string }[] {
  const installed = new Set(files);
  const directories = [...new Set(files.map(dirname))].filter((directory) => existsSync(join(dir, directory)));
  return directories
    .flatMap((directory) => readdirSync(join(dir, directory)).map((name) => join(directory, name)))
    .map((copy) => ({ file: copy.replace(/\.new\d*$/, ''), copy }))
    .filter(({ file, copy }) => installed.has(file) && !installed.has(copy));
}
