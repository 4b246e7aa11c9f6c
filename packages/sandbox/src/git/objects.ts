import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { linkOrCopy, readTextOrEmpty, removeTree, withParentDirectory } from '../disk/files.js';
import { computeTrustedFingerprint, NO_FINGERPRINT } from '../disk/fingerprint.js';
import { listFilesRecursively, lstatIfExists, readDirectoryIfExists } from '../disk/paths.js';
import { readStored, writeStored } from '../disk/stored.js';
import { hasCode, ignoreMissingPath } from '../errors.js';
import type { Environment } from '../sandbox-types.js';
import type { HiddenObjectSet } from './hidden-objects.js';
import { type Repo, runGit, splitLines } from './repo.js';

const OBJECT_FILE = /^(?:[0-9a-f]{2}\/[0-9a-f]{38,}|pack\/pack-[0-9a-f]+\.(?:pack|idx|promisor))$/;

interface StoredObjectState {
  /** The fingerprints of the project's object directories at the last import. */
  stamps: Record<string, number>;
  /** Blobs that the mirror must not have. */
  withheld: string[];
  strays: string[];
  /** While blobs are hidden: the project's object files whose other objects have been imported. */
  filtered: string[];
}

/**
 * The project's objects, for the mirror's git. They are hard links, so the user's `git gc` cannot remove them, and are
 * outside the mirror, so the agent's operations on its tree cannot modify the shared inodes.
 */
export class ObjectStore {
  readonly directory: string;
  private readonly file: string;
  private contents: StoredObjectState;

  constructor(
    private readonly project: Repo,
    private readonly env: Environment,
    home: string,
  ) {
    this.directory = join(home, 'objects');
    this.file = join(home, 'objects.json');
    this.contents = (lstatIfExists(this.directory) && readStored<StoredObjectState>(this.file)) || {
      stamps: {},
      withheld: [],
      strays: [],
      filtered: [],
    };
  }

  get withheld(): string[] {
    return this.contents.withheld;
  }

  /** Imports the project's new objects. With `prune`, also removes those that the project no longer has. */
  refresh(
    findHiddenObjects: (hasNewFiles: boolean) => Pick<HiddenObjectSet, 'blobs' | 'strays'>,
    prune: boolean,
  ): void {
    const fingerprints = Object.fromEntries(
      listObjectDirectories(this.project).map((directory) => [directory, computeDirectoryFingerprint(directory)]),
    );
    const changed = Object.keys(fingerprints).filter(
      (directory) =>
        fingerprints[directory] === NO_FINGERPRINT || fingerprints[directory] !== this.contents.stamps[directory],
    );
    // List first, so that the hidden set covers every listed object.
    let files = listObjectFiles(changed);
    const { blobs: withheld, strays } = findHiddenObjects(changed.length > 0);
    const hasOtherStrays = strays.join() !== this.contents.strays.join();
    const withholdsOthers = withheld.join() !== this.withheld.join();
    if (changed.length === 0 && !withholdsOthers && !hasOtherStrays) return;
    const wasRepacked = prune && changed.some((directory) => directory.endsWith('/pack')) && this.isOutdated();
    if (withholdsOthers || wasRepacked || hasOtherStrays) files = listObjectFiles(Object.keys(fingerprints));
    if (withholdsOthers || wasRepacked) this.clear(withholdsOthers && !prune ? withheld : undefined);
    for (const id of strays) files.delete(`${id.slice(0, 2)}/${id.slice(2)}`);
    mkdirSync(join(this.directory, 'pack'), { recursive: true });
    for (const [name, source] of strays.length > 0 ? listCruftIndexes(files) : []) {
      for (const suffix of ['idx', 'pack']) files.delete(name.replace(/idx$/, suffix));
      this.pack(listPackObjects(this.project, this.env, source), new Set([...withheld, ...strays]));
    }
    if (withheld.length === 0) for (const [name, source] of files) linkInto(this.directory, name, source);
    else this.importFiltered(files, new Set(withheld));
    this.contents = { ...this.contents, stamps: fingerprints, withheld, strays };
    writeStored(this.file, this.contents);
  }

  /** Whether the project has removed an object file that was imported. */
  isOutdated(): boolean {
    const present = listObjectFiles(listObjectDirectories(this.project));
    const sources = this.withheld.length > 0 ? this.contents.filtered : listFilesRecursively(this.directory);
    return sources.some((name) => !present.has(name));
  }

  /** During a session, files without a hidden blob are kept: the agent's commits may depend on them. */
  private clear(withheld: string[] | undefined): void {
    removeTree(this.file);
    this.contents = { stamps: {}, withheld: [], strays: [], filtered: [] };
    if (!withheld) {
      for (const name of readDirectoryIfExists(this.directory)) removeTree(this.directory, name);
      return;
    }
    for (const name of listFilesRecursively(this.directory)) {
      if (withheld.includes(name.replace('/', ''))) removeTree(this.directory, name);
      if (!name.endsWith('.idx') || !packContainsAny(join(this.directory, name), withheld)) continue;
      for (const suffix of ['idx', 'pack', 'promisor']) removeTree(this.directory, name.replace(/idx$/, suffix));
    }
  }

  /** Git tolerates a missing object only if a `.promisor` pack references it, so every object goes into such a pack. */
  private importFiltered(files: Map<string, string>, withheld: Set<string>): void {
    const known = new Set(this.contents.filtered);
    const ids: string[] = [];
    for (const [name, source] of files) {
      if (known.has(name) || name.endsWith('.pack') || name.endsWith('.promisor')) continue;
      if (!name.endsWith('.idx')) ids.push(name.replace('/', ''));
      else if (packContainsAny(source, withheld)) {
        for (const id of listPackObjects(this.project, this.env, source)) ids.push(id);
      } else
        for (const suffix of ['pack', 'idx'])
          linkInto(this.directory, name.replace(/idx$/, suffix), source.replace(/idx$/, suffix));
      known.add(name);
    }
    this.pack(ids, withheld);
    for (const name of readDirectoryIfExists(join(this.directory, 'pack')).filter((file) => file.endsWith('.pack'))) {
      writeFileSync(join(this.directory, 'pack', name.replace(/pack$/, 'promisor')), '', { flag: 'a' });
    }
    this.contents.filtered = [...known];
  }

  private pack(ids: string[], except: Set<string>): void {
    const requested = ids.filter((id) => !except.has(id));
    const pack = ['pack-objects', '--quiet', '--window=0', '--delta-base-offset', join(this.directory, 'pack/pack')];
    if (requested.length > 0) runGit(this.project, this.env, pack, { input: `${requested.join('\n')}\n` });
  }
}

/** Links every object file in `from` into the repository `to`. Objects are immutable, so this is always safe. */
export function shareObjects(from: string, to: Repo, promised: boolean): void {
  // Git uses a pack once its index exists, so the index is linked last.
  const names = listFilesRecursively(from).filter(
    (name) => OBJECT_FILE.test(name) && (promised || !name.endsWith('.promisor')),
  );
  for (const name of names.sort().reverse()) linkInto(join(to.commonDir, 'objects'), name, join(from, name));
}

/** Objects that may be unreachable: loose objects, and those in cruft packs. */
export function listLooseObjects(repo: Repo, env: Environment): string[] {
  const files = listObjectFiles(listObjectDirectories(repo));
  const loose = [...files.keys()].flatMap((name) => (name.startsWith('pack/') ? [] : name.replace('/', '')));
  return [...loose, ...listCruftIndexes(files).flatMap(([, source]) => listPackObjects(repo, env, source))];
}

export function shareLfsObjects(from: Repo, to: Repo, except: string[] = []): void {
  const directory = join(from.commonDir, 'lfs/objects');
  for (const name of listFilesRecursively(directory).filter((file) => !except.includes(file.slice(-64)))) {
    linkInto(join(to.commonDir, 'lfs/objects'), name, join(directory, name));
  }
}

function linkInto(directory: string, name: string, source: string): void {
  const target = join(directory, name);
  if (lstatIfExists(target)) return;
  try {
    withParentDirectory(target, () => linkOrCopy(source, target));
  } catch (error) {
    // A concurrent repack has moved the object. Its new pack is imported by the next refresh.
    if (!hasCode(error, 'ENOENT', 'EEXIST')) throw error;
  }
}

/** The directories of loose objects and packs, including those of the repository's alternates. */
function listObjectDirectories(repo: Repo): string[] {
  const roots = new Set([join(repo.commonDir, 'objects')]);
  for (const root of roots) {
    for (const line of splitLines(readTextOrEmpty(join(root, 'info/alternates')))) roots.add(resolve(root, line));
  }
  return [...roots].flatMap((root) =>
    readDirectoryIfExists(root).flatMap((name) => (/^(?:..|pack)$/.test(name) ? `${root}/${name}` : [])),
  );
}

function listObjectFiles(directories: string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const directory of directories) {
    for (const name of readDirectoryIfExists(directory).sort().reverse()) {
      const relative = `${directory.slice(directory.lastIndexOf('/') + 1)}/${name}`;
      if (OBJECT_FILE.test(relative)) files.set(relative, `${directory}/${name}`);
    }
  }
  return files;
}

function listCruftIndexes(files: Map<string, string>): [name: string, source: string][] {
  return [...files].filter(
    ([name, source]) => name.endsWith('.idx') && lstatIfExists(source.replace(/idx$/, 'mtimes')),
  );
}

function listPackObjects(repo: Repo, env: Environment, packIndex: string): string[] {
  const listing = runGit(repo, env, ['show-index'], { input: readFileSync(packIndex) });
  return splitLines(listing).map((line) => line.split(' ')[1] as string);
}

function computeDirectoryFingerprint(directory: string): number {
  const stats = lstatIfExists(directory);
  return stats ? computeTrustedFingerprint(stats) : NO_FINGERPRINT;
}

function packContainsAny(packIndex: string, ids: Iterable<string>): boolean {
  const bytes = ignoreMissingPath(() => readFileSync(packIndex));
  return [...ids].some((id) => bytes?.includes(id, 0, 'hex'));
}
