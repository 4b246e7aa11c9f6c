import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

export function getPackageDirectory(name: string): string {
  return join(ROOT, 'packages', name);
}

/** Lists the directory names of the packages that have a `src` directory. */
export function listCodePackages(): string[] {
  return readdirSync(join(ROOT, 'packages')).filter((name) => existsSync(join(getPackageDirectory(name), 'src')));
}

/** Lists all entries under `dir` as sorted relative paths. */
export function listFilesRecursively(dir: string): string[] {
  return readdirSync(dir, { recursive: true, encoding: 'utf8' }).sort();
}

/** Skips the write if `contents` is unchanged, to avoid triggering file watchers. */
export function writeIfChanged(path: string, contents: string): void {
  if (existsSync(path) && readFileSync(path, 'utf8') === contents) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
