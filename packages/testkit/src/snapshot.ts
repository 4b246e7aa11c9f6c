import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Machine } from './machine.js';
import { writeFiles } from './scratch.js';

/** One path of a machine. An entry with no `text`, `base64` or `target` is a directory. */
interface SnapshotEntry {
  path: string;
  mode: number;
  text?: string;
  base64?: string;
  target?: string;
}

/** Stored names contain prefixes of these lengths of a hash of the project's path. */
const HASH_PREFIX_LENGTHS = [64, 32, 20, 16, 12, 10];

/** Serializes directories below `machine.root` as JSON Lines, with placeholders for the root and its hashes. */
export function serializeMachine(machine: Machine, directories: string[]): string {
  const paths = directories.flatMap((directory) => [
    directory,
    ...readdirSync(join(machine.root, directory), { recursive: true, encoding: 'utf8' }).map((name) =>
      join(directory, name),
    ),
  ]);
  const isBelowSymlink = (path: string): boolean =>
    path !== '.' && (lstatSync(join(machine.root, path)).isSymbolicLink() || isBelowSymlink(dirname(path)));
  const lines = paths
    .filter((path) => !isBelowSymlink(dirname(path)))
    .sort()
    .map((path) => `${JSON.stringify(readEntry(machine.root, path))}\n`);
  return listPlaceholders(machine).reduce((text, [name, value]) => text.replaceAll(value, name), lines.join(''));
}

/** Writes the output of `serializeMachine` below another machine's root. */
export function restoreMachine(machine: Machine, snapshot: string): void {
  const text = listPlaceholders(machine).reduce((rest, [name, value]) => rest.replaceAll(name, value), snapshot);
  for (const line of text.trimEnd().split('\n')) {
    const entry: SnapshotEntry = JSON.parse(line);
    const contents = entry.base64 === undefined ? entry.text : Buffer.from(entry.base64, 'base64');
    const path = join(machine.root, entry.path);
    if (entry.target !== undefined) {
      symlinkSync(entry.target, path);
      continue;
    }
    if (contents === undefined) mkdirSync(path, { recursive: true });
    else writeFiles(machine.root, { [entry.path]: contents });
    chmodSync(path, entry.mode);
  }
}

function readEntry(root: string, path: string): SnapshotEntry {
  const stats = lstatSync(join(root, path));
  const entry = { path, mode: stats.mode & 0o777 };
  if (stats.isSymbolicLink()) return { ...entry, target: readlinkSync(join(root, path)) };
  if (stats.isDirectory()) return entry;
  const bytes = readFileSync(join(root, path));
  return isUtf8(bytes) ? { ...entry, text: bytes.toString() } : { ...entry, base64: bytes.toString('base64') };
}

function listPlaceholders({ root, project }: Machine): [name: string, value: string][] {
  const hashes = {
    sha1: createHash('sha1').update(project).digest('hex'),
    sha256: createHash('sha256').update(project).digest('hex'),
    'sha256-json': createHash('sha256').update(JSON.stringify(project)).digest('hex'),
  };
  const prefixes = Object.entries(hashes).flatMap(([name, hash]) =>
    HASH_PREFIX_LENGTHS.filter((length) => length <= hash.length).map((length): [string, string] => [
      `{{${name}:${length}}}`,
      hash.slice(0, length),
    ]),
  );
  return [['{{root}}', root], ...prefixes];
}
