import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { readTextOrEmpty } from '../disk/files.js';
import { lstatIfExists, toDiskPath } from '../disk/paths.js';
import type { SyncContext } from '../mirror/sync-context.js';

/** Files that a package manager writes when an install ends. */
const INSTALL_MARKER =
  /(?:^|\/)(?:node_modules\/\.(?:package-lock\.json|modules\.yaml|yarn-integrity|yarn-state\.yml)|vendor\/(?:composer\/installed\.json|modules\.txt)|Pods\/Manifest\.lock|\.bower\.json|\.cargo-checksum\.json|specifications\/[^/]+\.gemspec|conda-meta\/history)$/;
/** Files of the package manager itself, which belong to no package. */
const MANAGER_FILE =
  /(?:^|\/)(?:node_modules\/(?:\.[^/]+|\.bin\/[^/]+|\.pnpm\/lock\.yaml|\.prisma\/.+)|vendor\/(?:autoload\.php|(?:composer|bin)\/[^/]+))$/;
/** Files that creating a Python environment writes outside any package. */
const ENVIRONMENT_FILE =
  /^[^/]*\/(?:pyvenv\.cfg|\.gitignore|\.lock|CACHEDIR\.TAG|bin\/(?:(?:de)?activate[\w.]*|python[\d.]*|pydoc\.bat)|lib\/.*\/_virtualenv\.\w+)$/i;
/** An install replaces a package's whole directory, and so its manifest. Group 1 is that directory. */
const PACKAGE_MANIFESTS: [directory: RegExp, manifest: string][] = [
  [/^((?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+)\//, 'package.json'],
  [/^((?:.*\/)?vendor\/[^/]+\/[^/]+)\//, 'composer.json'],
];
/** Writes that are further apart than this belong to different commands. */
const MAX_INSTALL_PAUSE_MS = 1000;
const MIN_MODIFICATION_DELAY_MS = 12;
const MAX_EDIT_FILE_COUNT = 50;
const MIN_ISOLATION_MS = 100;
/** Writing a larger file may itself take longer than MIN_MODIFICATION_DELAY_MS. */
const MAX_SMALL_FILE_BYTES = 2 ** 19;
const MARKER_TOLERANCE_MS = 2;

interface Write {
  path: string;
  ctimeMs: number;
  /** The index of the run of writes, without a pause, that it is part of. */
  burst: number;
  /** A small file that was written again after its creation. */
  isModified: boolean;
  /** Nothing else was written around that time, as with an edit between two installs. */
  isIsolated: boolean;
}

/** Of the `files` that changed in the dependency directory `root`, those that no package manager can be shown to have written. */
export function listManualEdits({ roots, slot }: SyncContext, root: string, files: string[]): string[] {
  const { mirror, project } = roots;
  const populatedAt = slot.metadata?.usedAt ?? Date.now();
  const writes = listWrites(mirror, files);
  const byPath = new Map(writes.map((write) => [write.path, write]));
  const markers = writes.filter(({ path }) => INSTALL_MARKER.test(path));
  const lastInstallMs = (markers.at(-1)?.ctimeMs ?? 0) + MARKER_TOLERANCE_MS;
  const installBursts = new Set(markers.map(({ burst }) => burst));
  const burstSizes = new Map<number, number>();
  for (const { burst } of writes) burstSizes.set(burst, (burstSizes.get(burst) ?? 0) + 1);
  const isComposer = markers.some(({ path }) => path.endsWith('installed.json'));
  const pythonFiles = readPythonRecords(mirror, files);
  const isCreatedNow = (directory: string): boolean => {
    const createdAt = lstatIfExists(toDiskPath(mirror, directory))?.birthtimeMs ?? 0;
    return createdAt === 0 || createdAt >= populatedAt || !lstatIfExists(toDiskPath(project, directory));
  };
  const isNewEnvironment = byPath.has(`${root}/pyvenv.cfg`) && isCreatedNow(root);
  const environmentBursts = new Set(
    writes.filter(({ path }) => /(?:pyvenv\.cfg|\/RECORD)$/.test(path)).map(({ burst }) => burst),
  );

  const isInstalled = ({ path, ctimeMs, burst, isModified, isIsolated }: Write): boolean => {
    const listing = pythonFiles.get(path);
    // Debian patches some wheels without updating their hashes.
    if (listing) return ctimeMs < (byPath.get(listing.record)?.ctimeMs ?? 0) || matchesHash(mirror, path, listing.hash);
    if (isNewEnvironment && ENVIRONMENT_FILE.test(path.slice(root.lastIndexOf('/') + 1)))
      return environmentBursts.has(burst) && !isModified && !isIsolated;
    if (markers.length > 0 && MANAGER_FILE.test(path)) return true;
    if (ctimeMs > lastInstallMs || isIsolated) return false;
    for (const [pattern, manifest] of PACKAGE_MANIFESTS) {
      const directory = manifest === 'composer.json' && !isComposer ? undefined : pattern.exec(path)?.[1];
      if (directory === undefined) continue;
      // An edited manifest is no evidence for itself: an install also creates the directory anew.
      const manifestBurst = byPath.get(`${directory}/${manifest}`)?.burst;
      // A slow install pauses too, but then goes on with many files.
      const isPartOfInstall = manifestBurst === burst || (burstSizes.get(burst) ?? 0) > MAX_EDIT_FILE_COUNT;
      return manifestBurst !== undefined && isPartOfInstall && isCreatedNow(directory);
    }
    return installBursts.has(burst);
  };
  return writes.filter((write) => !isInstalled(write)).map(({ path }) => path);
}

function listWrites(mirror: string, files: string[]): Write[] {
  const writes = files
    .map((path) => {
      const { ctimeMs = 0, mtimeMs = 0, birthtimeMs = 0, size = 0 } = lstatIfExists(toDiskPath(mirror, path)) ?? {};
      const isModified =
        birthtimeMs > 0 && size < MAX_SMALL_FILE_BYTES && mtimeMs - birthtimeMs > MIN_MODIFICATION_DELAY_MS;
      return { path, ctimeMs, burst: 0, isModified, isIsolated: false, hasBirthtime: birthtimeMs > 0 };
    })
    .sort((a, b) => a.ctimeMs - b.ctimeMs);
  writes.forEach((write, index) => {
    const previous = writes[index - 1] ?? write;
    const pauseBeforeMs = write.ctimeMs - previous.ctimeMs;
    const nextCtimeMs = writes[index + 1]?.ctimeMs ?? Number.POSITIVE_INFINITY;
    const pauseAfterMs = INSTALL_MARKER.test(write.path) ? 0 : nextCtimeMs - write.ctimeMs;
    write.burst = previous.burst + Number(pauseBeforeMs > MAX_INSTALL_PAUSE_MS);
    // Extraction often starts with the manifest, and then waits for the download.
    const isNewManifest = !write.isModified && /\/(?:package|composer)\.json$/.test(write.path);
    write.isIsolated =
      !isNewManifest &&
      pauseAfterMs > MIN_ISOLATION_MS &&
      pauseBeforeMs > (write.isModified || !write.hasBirthtime ? MIN_MODIFICATION_DELAY_MS : MIN_ISOLATION_MS);
  });
  return writes;
}

/** Each installed Python package lists its files in `RECORD`, as CSV rows of path, hash and size. */
function readPythonRecords(mirror: string, files: string[]): Map<string, { record: string; hash: string }> {
  const listings = new Map<string, { record: string; hash: string }>();
  for (const record of files.filter((path) => path.endsWith('.dist-info/RECORD'))) {
    for (const [, path = '', hash = ''] of readTextOrEmpty(`${mirror}/${record}`).matchAll(
      /^"?(.+?)"?,([\w=-]*),\d*\r?$/gm,
    ))
      listings.set(posix.join(record, '../..', path), { record, hash });
  }
  return listings;
}

function matchesHash(mirror: string, path: string, hash: string): boolean {
  if (hash === '') return true;
  return (
    hash ===
    `sha256=${createHash('sha256')
      .update(readFileSync(toDiskPath(mirror, path)))
      .digest('base64url')}`
  );
}
