import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import {
  type Diagnostic,
  type Entry,
  isDataFileName,
  type LockedPack,
  type Revision,
  readDataFile,
  readEntry,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { listFilesInsideRoot, resolveRealPathInside } from '../files/tree.js';

/** A pack on disk. `entries` may include invalid personas. */
export interface Pack extends Revision, Pick<LockedPack, 'repository'> {
  name: string;
  root: string;
  /** Replaces `root` in messages when `root` is a temp directory. */
  label?: string;
  personasDir: string;
  manifest: PackageManifest;
  entries: Entry[];
}

/** The package.json fields that packs use. The values are not validated. */
export interface PackageManifest {
  name?: unknown;
  version?: unknown;
  keywords?: unknown;
  files?: unknown;
  repository?: unknown;
  agentworkforce?: { personas?: unknown };
}

export function readPack(root: string, fallbackName: string, { label }: { label?: string } = {}): Pack {
  const manifest = readManifest(root, label);
  const directory = manifest.agentworkforce?.personas ?? 'personas';
  if (typeof directory !== 'string') {
    throw new WorkforceError(
      'invalid-pack',
      `agentworkforce.personas in ${label ?? root} must be a directory path string`,
    );
  }
  const personasDir = resolve(root, directory);
  const mayContainPersonas = (dir: string): boolean =>
    dir === personasDir || !(/^(\.|__assets$|node_modules$)/.test(basename(dir)) || existsSync(join(dir, 'SKILL.md')));
  const entries = (existsSync(personasDir) ? listFilesInsideRoot(personasDir, root, mayContainPersonas) : [])
    .filter((path) => isDataFileName(basename(path)) && !/^package(-lock)?\.json$/.test(basename(path)))
    .map((path) => readEntry(path, 'dir:0', { userHome: '/', projectRoot: root }));
  if (entries.length === 0) {
    throw new WorkforceError('invalid-pack', `${label ?? root} has no personas in ${directory}/`, {
      hint:
        basename(root) === 'personas'
          ? 'Pass the pack root, which is the parent directory.'
          : 'Personas must be in personas/, or in the directory set by agentworkforce.personas in package.json.',
    });
  }
  const { name, version } = manifest;
  return {
    name: typeof name === 'string' && /^[@a-z\d]\S*$/i.test(name) ? name : fallbackName.replace(/^_+/, '') || 'pack',
    ...(isVersion(version) && { version }),
    repository: parseRepository(manifest),
    ...{ root, label, personasDir, manifest, entries },
  };
}

/** Replaces `root` with `label` in `problems`, because the temp directory is removed before they are printed. */
export function relabelPaths({ root, label }: Pick<Pack, 'root' | 'label'>, problems: Diagnostic[]): Diagnostic[] {
  if (!label) return problems;
  return JSON.parse(JSON.stringify(problems), (_, value) =>
    typeof value === 'string' ? value.replaceAll(root, () => label) : value,
  );
}

export function isVersion(value: unknown): value is string {
  return typeof value === 'string' && /^\d+\.[\w.+-]*$/.test(value);
}

export function readManifest(root: string, label: string | undefined): PackageManifest {
  const path = join(root, 'package.json');
  if (!existsSync(path)) return {};
  const { value, problems } = readDataFile(resolveRealPathInside(path, root), (_): _ is PackageManifest | null => true);
  if (problems.length === 0) return value ?? {};
  throw new WorkforceError('invalid-pack', 'cannot read the pack', {
    problems: relabelPaths({ root, label }, problems),
  });
}

function parseRepository({ repository }: PackageManifest): Pack['repository'] {
  const { url, directory } = (typeof repository === 'string' ? { url: repository } : (repository ?? {})) as Record<
    string,
    unknown
  >;
  if (!url || typeof url !== 'string') return undefined;
  return {
    url: url.replace(/(?<=https?:\/\/)[^/]*@/, ''),
    ...(typeof directory === 'string' && directory !== '' && { directory }),
  };
}
