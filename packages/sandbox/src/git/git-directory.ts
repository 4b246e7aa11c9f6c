// The parts of `.git` that are not refs, index or objects: other tools' state, and git's config, hooks and `info`.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { copyFile } from '@agentworkforce/system';
import { linkOrCopy, readFileIfExists, readTextOrEmpty, removeTree, withParentDirectory } from '../disk/files.js';
import { computeFingerprint } from '../disk/fingerprint.js';
import {
  getBaseName,
  listAncestors,
  listFilesRecursively,
  lstatIfExists,
  readDirectoryIfExists,
  toDiskPath,
} from '../disk/paths.js';
import { readCache, writeStored } from '../disk/stored.js';
import { ignoreErrors } from '../errors.js';
import { hasSameContent, readFileState } from '../reconcile/file-state.js';
import { isToolState, MIRROR_MARKER_FILE } from './mirror-repo.js';
import type { RepoPair } from './pair.js';
import { splitLines, tryRunGit } from './repo.js';

/** git-crypt's and transcrypt's. Any other tool's state might quote a hidden file. */
const KEY_DIRECTORIES = ['git-crypt', 'crypt'];
/** Immutable, and often large. */
const ANNEX_OBJECT = /^annex\/objects\//;
/** Settings that sync with the refs, or that git and Git LFS write as a side effect. */
const INCIDENTAL_SETTING =
  /^(?:branch\..*\.(?:remote|merge|pushremote|rebase)|lfs\..*|submodule\..*|index\.sparse|extensions\..*|core\.(?:sparse\w+|repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|worktree)|remote\..*\.(?:promisor|partialclonefilter))\n/;

/** For each file of tool state, its stamps in the project and in the mirror when it was copied. */
type Stamps = Record<string, [project: number, mirror: number]>;

/** Makes the mirror's tool state, such as git-crypt's key or rerere's cache, the same as the project's. */
export function copyToolState(pair: RepoPair): void {
  const { project, mirror } = pair;
  const files = listToolFiles(pair, project.gitDir);
  const previous = readStamps(pair);
  const fingerprints: Stamps = {};
  for (const file of files) {
    const source = toDiskPath(project.gitDir, file);
    const target = join(mirror.gitDir, file);
    const readPair = (): [number, number] => [readStamp(project.gitDir, file), readStamp(mirror.gitDir, file)];
    if (`${readPair()}` !== `${previous[file]}`) {
      removeTree(target);
      // A tool may remove a file meanwhile, or keep one that this user cannot read.
      ignoreErrors(() =>
        withParentDirectory(target, () => (ANNEX_OBJECT.test(file) ? linkOrCopy : copyFile)(source, target)),
      );
    }
    fingerprints[file] = readPair();
  }
  const toolNames = readDirectoryIfExists(mirror.gitDir).filter(isToolState);
  for (const file of listFiles(mirror.gitDir, toolNames)) if (!fingerprints[file]) removeTree(mirror.gitDir, file);
  if (JSON.stringify(fingerprints) !== JSON.stringify(previous))
    writeStored(getStampsFile(pair), { stamps: fingerprints });
}

/** Syncs the agent's changes to tool state, and saves those to git's own configuration, which could run programs. */
export function syncGitDirectoryBack(pair: RepoPair): void {
  const fingerprints = readStamps(pair);
  for (const file of listChangedToolFiles(pair)) deliverToolFile(pair, file, fingerprints[file]?.[0] ?? 0);
  for (const { file, reason } of listConfigurationChanges(pair)) saveFile(pair, file, reason);
}

export function hasToolStateChanges(pair: RepoPair): boolean {
  return listChangedToolFiles(pair).length > 0;
}

function listChangedToolFiles(pair: RepoPair): string[] {
  const { gitDir } = pair.mirror;
  const fingerprints = readStamps(pair);
  return listFiles(gitDir, readDirectoryIfExists(gitDir).filter(isToolState)).filter(
    (file) => fingerprints[file]?.[1] !== readStamp(gitDir, file),
  );
}

/** The agent's changes to config, hooks and `info`, each with a description. */
function listConfigurationChanges(pair: RepoPair): { file: string; reason: string }[] {
  if (pair.main !== pair) return [];
  const { project, mirror } = pair;
  const changes: { file: string; reason: string }[] = [];
  const keys = listChangedSettings(pair);
  if (keys.length > 0) changes.push({ file: 'config', reason: `git settings are not synced: ${keys.join(', ')}` });
  for (const file of ['info/exclude', 'info/attributes']) {
    const generated = new Set(
      splitLines(pair.stored.generatedFiles?.[file] ?? readTextOrEmpty(join(mirror.gitDir, file))),
    );
    if (splitLines(readTextOrEmpty(join(mirror.gitDir, file))).some((line) => !generated.has(line)))
      changes.push({ file, reason: 'git settings are not synced' });
  }
  for (const file of listFilesRecursively(mirror.gitDir, 'hooks').filter((name) => !name.endsWith('.sample'))) {
    const bytes = ignoreErrors(() => readFileIfExists(join(mirror.gitDir, file)));
    const original = ignoreErrors(() => readFileIfExists(join(project.commonDir, file)));
    const isNew =
      (lstatIfExists(join(mirror.gitDir, file))?.ctimeMs ?? 0) >
      (lstatIfExists(join(mirror.gitDir, MIRROR_MARKER_FILE))?.ctimeMs ?? 0);
    // Git LFS installs its own hooks whenever they are missing.
    const isIncidental = bytes?.includes(`git lfs ${getBaseName(file)} "$@"`) && bytes.length < 600;
    if (bytes && !original?.equals(bytes) && (isNew || !original) && !isIncidental)
      changes.push({ file, reason: 'git hooks are not synced' });
  }
  return changes;
}

function listChangedSettings({ stored: memory, mirror, workspace: context }: RepoPair): string[] {
  const generated = memory.generatedFiles?.config;
  const current = readTextOrEmpty(join(mirror.gitDir, 'config'));
  if (generated === undefined || generated === current) return [];
  const [before = [], after = []] = [generated, current].map((input) =>
    tryRunGit(mirror, context.env, ['config', '--file', '-', '--list', '-z'], { input })?.toString().split('\0'),
  );
  const changed = [
    ...after.filter((entry) => !before.includes(entry)),
    ...before.filter((entry) => !after.includes(entry)),
  ];
  const keys = changed
    .filter((entry) => !INCIDENTAL_SETTING.test(entry))
    .map((entry) => entry.split('\n')[0] as string);
  // A key such as `url.<base>.insteadof` may hold a password.
  return [...new Set(keys.map((key) => key.replace(/\/\/[^/@]*@/, '//')))];
}

function deliverToolFile(pair: RepoPair, file: string, expectedFingerprint: number): void {
  const { journal, roots, rules } = pair.workspace;
  const source = toDiskPath(pair.mirror.gitDir, file);
  const next = readFileState(source);
  const current = ignoreErrors(() => readFileState(toDiskPath(pair.project.gitDir, file)));
  if (!next || hasSameContent(current, next)) return;
  const path = pair.toProjectPath(`.git/${file}`);
  const isProgram = ((next.mode | (current?.mode ?? 0)) & 0o111) !== 0;
  const isDeliverable =
    pair.project.gitDir === join(roots.project, pair.toProjectPath('.git')) &&
    (current?.fingerprint ?? 0) === expectedFingerprint &&
    !rules.isRestricted(path) &&
    !isIncludedByConfig(pair, file);
  try {
    if (isProgram || !isDeliverable) throw new Error(`${path} cannot be synced`);
    for (const directory of listAncestors(path).reverse()) {
      if (!lstatIfExists(toDiskPath(roots.project, directory)))
        journal.change(directory, undefined, { kind: 'folder', mode: 0o777 & ~process.umask(), content: '' });
    }
    journal.change(path, current, { ...next, source });
  } catch {
    saveFile(pair, file, isProgram ? 'programs in .git are not synced' : "the project's .git cannot take it");
  }
}

/** Such a file is part of git's config, or a script that the config runs. */
function isIncludedByConfig({ project }: RepoPair, file: string): boolean {
  return readTextOrEmpty(join(project.commonDir, 'config')).includes(file);
}

function saveFile(pair: RepoPair, file: string, reason: string): void {
  const { journal } = pair.workspace;
  const path = pair.toProjectPath(`.git/${file}`);
  if (!journal.entries.some((entry) => entry.type === 'aside' && entry.path === path))
    journal.saveConflictCopy(path, reason, toDiskPath(pair.mirror.gitDir, file), { staysInUse: true });
}

function listToolFiles({ workspace: context }: RepoPair, gitDir: string): string[] {
  const { hidden, projectHidden } = context.rules.set;
  const hidesFiles = [...hidden, ...projectHidden].some((pattern) => !pattern.startsWith('!'));
  return listFiles(
    gitDir,
    readDirectoryIfExists(gitDir).filter((name) => (hidesFiles ? KEY_DIRECTORIES.includes(name) : isToolState(name))),
  );
}

function listFiles(gitDir: string, names: string[]): string[] {
  return names
    .flatMap((name) =>
      lstatIfExists(toDiskPath(gitDir, name))?.isDirectory()
        ? (ignoreErrors(() => listFilesRecursively(gitDir, name)) ?? [])
        : name,
    )
    .filter((file) => !file.endsWith('.lock') && ignoreErrors(() => statSync(toDiskPath(gitDir, file)).isFile()));
}

function readStamp(gitDir: string, file: string): number {
  const stats = lstatIfExists(toDiskPath(gitDir, file));
  return stats ? computeFingerprint(stats) : 0;
}

function readStamps(pair: RepoPair): Stamps {
  return readCache<{ stamps: Stamps }>(getStampsFile(pair))?.stamps ?? {};
}

function getStampsFile({ directory }: RepoPair): string {
  return join(directory, 'tool-state.json');
}
