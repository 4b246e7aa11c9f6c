import { readFileIfExists } from '../disk/files.js';
import {
  getBaseName,
  getParentPath,
  joinRelative,
  lstatIfExists,
  readDirectoryIfExists,
  toDiskPath,
} from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';
import {
  BUILD_CONFIGURATION,
  CACHE_FILE,
  DEPENDENCY_DIRECTORIES,
  type DirectoryRule,
  OUTPUT_DIRECTORIES,
  TOOL_DIRECTORIES,
} from './tools.js';

/** What is not synced: dependencies are rebuilt from the project's, and scratch stays on its own side. */
export type Zone = 'dependency' | 'scratch';

/** The zone of a path, if git ignores it and does not track it. */
export type ZoneResolver = (path: string, isDirectory: boolean) => Zone | undefined;

/** `tool` is managed entirely by a tool, a build writes to `output`, and nothing is known about `unattributed`. */
export type ScratchKind = 'tool' | 'output' | 'unattributed';

const MAX_MANIFEST_BYTES = 2 ** 20;

/** Evidence on any of the `roots` counts. The result is cached, so a resolver serves one scan. */
export function createZoneResolver(roots: string[]): ZoneResolver {
  const zones = new Map<string, Zone | undefined>();
  return (path, isDirectory) => {
    const name = getBaseName(path);
    if (!isDirectory) return CACHE_FILE.test(name) ? 'scratch' : undefined;
    if (!DEPENDENCY_DIRECTORIES.has(name) && !TOOL_DIRECTORIES.has(name)) return undefined;
    if (!zones.has(path)) zones.set(path, resolveDirectoryZone(roots, path));
    return zones.get(path);
  };
}

export function getScratchKind(roots: string[], path: string): ScratchKind {
  const name = getBaseName(path);
  const isTagged = existsOnAnyRoot(roots, `${path}/CACHEDIR.TAG`);
  if (isTagged || matchesRule(roots, path, TOOL_DIRECTORIES.get(name))) return 'tool';
  const isOutput = matchesRule(roots, path, OUTPUT_DIRECTORIES.get(name)) || isNamedByBuild(roots, path);
  return isOutput ? 'output' : 'unattributed';
}

export function listZonePaths(zones: Map<string, Zone>, expectedZone: Zone): string[] {
  return [...zones].flatMap(([path, zone]) => (zone === expectedZone ? path : []));
}

function resolveDirectoryZone(roots: string[], path: string): Zone | undefined {
  const name = getBaseName(path);
  if (DEPENDENCY_DIRECTORIES.has(name)) {
    const rule = DEPENDENCY_DIRECTORIES.get(name);
    return !rule || matchesRule(roots, path, rule) ? 'dependency' : undefined;
  }
  // A tool's dot-directory is never copied. What the agent writes there is still checked, file by file.
  return /^[._]/.test(name) || getScratchKind(roots, path) !== 'unattributed' ? 'scratch' : undefined;
}

function matchesRule(roots: string[], path: string, rule: DirectoryRule = {}): boolean {
  const { signatures = [], manifests = [], packageJson } = rule;
  const getSibling = (name: string): string => joinRelative(getParentPath(path), name);
  return (
    signatures.some((name) => existsOnAnyRoot(roots, `${path}/${name}`)) ||
    manifests.some((name) => existsOnAnyRoot(roots, getSibling(name))) ||
    (packageJson !== undefined &&
      existsOnAnyRoot(roots, getSibling('package.json')) &&
      [getSibling('package.json'), 'package.json'].some((file) => packageJson.test(readManifest(roots, file))))
  );
}

function isNamedByBuild(roots: string[], path: string): boolean {
  const directory = getParentPath(path);
  const names = new Set(
    roots.flatMap((root) => ignoreErrors(() => readDirectoryIfExists(toDiskPath(root, directory))) ?? []),
  );
  // A key, such as the script or the make target `build`, does not name a directory.
  const mention = new RegExp(`(?<![\\w.-])${getBaseName(path).replace('.', '\\.')}(?![\\w.-]|["']?\\s*:)`);
  return [...names].some(
    (name) => BUILD_CONFIGURATION.test(name) && mention.test(readManifest(roots, joinRelative(directory, name))),
  );
}

function existsOnAnyRoot(roots: string[], path: string): boolean {
  return roots.some((root) => ignoreErrors(() => lstatIfExists(toDiskPath(root, path))));
}

function readManifest(roots: string[], path: string): string {
  const readText = (root: string): string | undefined => {
    const stats = lstatIfExists(toDiskPath(root, path));
    return stats?.isFile() && stats.size <= MAX_MANIFEST_BYTES
      ? readFileIfExists(toDiskPath(root, path))?.toString()
      : '';
  };
  return roots.map((root) => ignoreErrors(() => readText(root))).join('\n');
}
