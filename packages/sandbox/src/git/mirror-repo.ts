import { chmodSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { readFileIfExists, readTextOrEmpty, removeTree, withParentDirectory } from '../disk/files.js';
import { encodePath, listFilesRecursively, readDirectoryIfExists } from '../disk/paths.js';
import { ignoreMissingPath } from '../errors.js';
import { toLiteralPattern } from '../rules/patterns.js';
import type { Environment } from '../sandbox-types.js';
import { readReftableLog, usesReftable } from './reftable.js';
import { type Repo, readGlobalConfig, readRepoConfig, runGit } from './repo.js';
import { getCurrentBranch, getSymrefTarget, isShared, type State } from './state.js';

export interface MirrorRepoPlan {
  project: Repo;
  mirror: Repo;
  env: Environment;
  /** The object directories that the mirror uses as alternates. */
  stores: string[];
  hidesObjects: boolean;
  /** Some worktree of the repository has a hidden tracked file. */
  hidesFiles: boolean;
  /** The worktree's path as the agent sees it. */
  visiblePath: string;
  /** The agent sees the mirror at the project's path. */
  guarded: boolean;
  hiddenPatterns: string[];
  /** The hidden paths that git tracks. */
  hiddenFiles: string[];
  /** Receives the text of each configuration file that is written, by its path in the git directory. */
  generatedFiles: Record<string, string>;
}

/** Distinguishes the mirror's generated repository from one that the agent has replaced it with. */
export const MIRROR_MARKER_FILE = 'agentworkforce-mirror';
/** Git never removes these. If one is missing, the repository is being deleted and its refs are not reliable. */
export const REQUIRED_PATHS: Record<'workTree' | 'gitDir' | 'commonDir', string[]> = {
  workTree: ['.git'],
  gitDir: [MIRROR_MARKER_FILE, 'HEAD', 'index'],
  commonDir: [MIRROR_MARKER_FILE, 'config', 'packed-refs', 'refs/heads', 'refs/tags', 'logs'],
};

/** The entries of gitrepository-layout(5), git's temporary files, Git LFS's directory, and the sandbox's own. */
const GIT_ENTRY =
  /^(?:[A-Z_]+(?:\.\w+)?|objects|refs|reftable|packed-refs|logs|index.*|sharedindex\..*|next-index.*|config.*|description|hooks|info|branches|remotes|modules|worktrees|commondir|gitdir|shallow|rebase-\w+|sequencer|gc\.\w+|fsmonitor-.*|lost-found|lfs|.*agentworkforce.*|.*\.lock)$/;

const MIRROR_SETTINGS = `
[core]
\tbare = false
\tsparseCheckoutCone = false
\tsplitIndex = false
\tfsmonitor = false
[index]
\tsparse = false
[sparse]
\texpectFilesOutsideOfPatterns = true
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

/** Enabled only when needed: in a sparse checkout, git overwrites untracked files instead of failing. */
const SPARSE = '[core]\n\tsparseCheckout = true\n';

/** No remote has this name, so git's lazy fetch of a hidden blob fails. */
const PARTIAL_CLONE_SETTINGS =
  '[core]\n\trepositoryformatversion = 1\n[extensions]\n\tpartialClone = hidden-by-agentworkforce\n';

/** Whether an entry of a git directory belongs to another tool, such as git-crypt. */
export function isToolState(name: string): boolean {
  return !GIT_ENTRY.test(name);
}

/** Regenerates the mirror's repository from the project's, except for the index and tool state. */
export function resetMirrorRepo(plan: MirrorRepoPlan, state: State): void {
  const { mirror } = plan;
  for (const name of readDirectoryIfExists(mirror.gitDir))
    if (name !== 'index' && name !== 'lfs' && !isToolState(name)) removeTree(mirror.gitDir, name);
  for (const [key, value] of state) {
    if (!isShared(key))
      writeGitFile(mirror, key.replace(/^file:/, ''), key === 'HEAD' ? `${value}\n` : Buffer.from(value, 'base64'));
  }
  writeGitFile(mirror, 'logs/HEAD', readReflog(plan, 'HEAD'));
  if (mirror.gitDir === mirror.commonDir) resetShared(plan, state);
  else {
    writeGitFile(mirror, 'commondir', '../..\n');
    writeGitFile(mirror, 'gitdir', `${plan.visiblePath}/.git\n`);
    writeFileSync(join(mirror.workTree, '.git'), `gitdir: ${relative(mirror.workTree, mirror.gitDir)}\n`);
  }
  writeSparseCheckout(plan);
  writeGitFile(mirror, MIRROR_MARKER_FILE, mirror.workTree);
}

function resetShared(plan: MirrorRepoPlan, state: State): void {
  const { project, mirror } = plan;
  for (const directory of ['refs/heads', 'refs/tags', 'objects/pack', 'logs'])
    mkdirSync(join(mirror.gitDir, directory), { recursive: true });
  const packed: string[] = [];
  let stashLog = '';
  for (const [key, value] of state) {
    if (!isShared(key) || key.startsWith('config:')) continue;
    if (key.startsWith('file:')) writeGitFile(mirror, key.slice(5), Buffer.from(value, 'base64'));
    else if (key.startsWith('stash:')) {
      stashLog += `${'0'.repeat(key.length - 6)} ${key.slice(6)} agentworkforce <> 1 +0000\t${value}\n`;
      writeGitFile(mirror, 'refs/stash', `${key.slice(6)}\n`);
    } else if (getSymrefTarget(value)) writeGitFile(mirror, key, `${value}\n`);
    else packed.push(`${value} ${key}\n`);
  }
  writeGitFile(mirror, 'packed-refs', packed.join(''));
  writeGitFile(
    mirror,
    `logs/${getCurrentBranch(state)}`,
    getCurrentBranch(state) === 'HEAD' ? undefined : readReflog(plan, getCurrentBranch(state)),
  );
  if (stashLog) writeGitFile(mirror, 'logs/refs/stash', readReflog(plan, 'refs/stash') ?? stashLog);
  copyHooks(project, mirror);
  writeConfig(plan);
}

function readReflog({ project, env }: MirrorRepoPlan, ref: string): Buffer | string | undefined {
  if (usesReftable(project)) return readReftableLog(project, env, ref);
  return readFileIfExists(join(ref === 'HEAD' ? project.gitDir : project.commonDir, 'logs', ref));
}

export function writeConfig(plan: MirrorRepoPlan): void {
  const { project, mirror, env, stores, hidesObjects: withholds, guarded, hidesFiles } = plan;
  // Git cannot set a key that has two values, so keys that the mirror overrides are removed from the project's config.
  const replacedKeys = `worktree|refstorage|worktreeconfig|bare|splitindex|fsmonitor${withholds ? '|repositoryformatversion' : ''}`;
  const config = readRepoConfig(project)
    .replace(new RegExp(String.raw`^\s*(?:${replacedKeys})\s*=.*$`, 'gim'), '')
    .replace(
      /^(\s*(?:push)?url\s*=\s*)(\.\.?\/.*?)\s*$/gim,
      (_, key, url) => key + quoteConfigValue(resolve(project.workTree, url)),
    )
    .replace(
      /^(\s*path\s*=\s*)([^/~"\s].*?)\s*$/gim,
      (_, key, path) => key + quoteConfigValue(resolve(project.commonDir, path)),
    );
  const chosenByPath = !guarded && /includeif/i.test(readGlobalConfig(env)) ? readIncludedSettings(project, env) : '';
  const hiding = (withholds || hidesFiles ? SPARSE : '') + (withholds ? PARTIAL_CLONE_SETTINGS : '');
  plan.generatedFiles.config = chosenByPath + config + MIRROR_SETTINGS + hiding;
  writeGitFile(mirror, 'config', plan.generatedFiles.config);
  writeGitFile(mirror, 'objects/info/alternates', stores.map((store) => `${store}\n`).join(''));
}

/** A sparse checkout keeps hidden files out of the tree and in every commit. The attributes keep them out of diffs. */
export function writeSparseCheckout({
  project,
  mirror,
  hiddenPatterns,
  hiddenFiles,
  generatedFiles,
}: MirrorRepoPlan): void {
  const files = hiddenFiles.map(toLiteralPattern);
  const hidden = [...hiddenPatterns, ...files];
  const isSparse = /^\s*sparsecheckout\s*=\s*true/im.test(readRepoConfig(project));
  const shown = isSparse ? readTextOrEmpty(join(project.gitDir, 'info/sparse-checkout')) : '/*';
  const inverted = hidden.map((pattern) => (pattern.startsWith('!') ? pattern.slice(1) : `!${pattern}`));
  const attributes = hidden
    .filter((pattern) => !hiddenPatterns.some((other) => other.startsWith('!')) || files.includes(pattern))
    .map((pattern) => `${quoteConfigValue(pattern.replace(/\/$/, '/**'))} -diff -merge`);
  const writeInfoFile = (name: string, lines: string[]): void => {
    const bytes = encodePath(`${lines.join('\n')}\n`);
    if (name !== 'sparse-checkout') generatedFiles[`info/${name}`] = bytes.toString();
    writeGitFile(mirror, `info/${name}`, bytes);
  };
  writeInfoFile('sparse-checkout', [shown, ...inverted]);
  writeInfoFile('exclude', [...hiddenPatterns, readTextOrEmpty(join(project.commonDir, 'info/exclude'))]);
  writeInfoFile('attributes', [readTextOrEmpty(join(project.commonDir, 'info/attributes')), ...attributes]);
}

/** The global config may select an identity with `includeIf` by repository path, which differs for the mirror. */
function readIncludedSettings(project: Repo, env: Environment): string {
  const settings = runGit(project, env, ['config', '--global', '--includes', '--list', '-z']).split('\0');
  return formatSettings(settings.filter((setting) => !/^(?:include|branch\..*\.)/i.test(setting)));
}

/** Settings as `git config -z` prints them, in the form of a config file. */
export function formatSettings(settings: string[]): string {
  return settings
    .filter((setting) => setting !== '')
    .map((setting) => {
      const [key = '', value = 'true'] = setting.split(/\n(.*)/s);
      const [section, ...middle] = key.split('.');
      const name = middle.pop();
      return `[${section}${middle.length > 0 ? ` ${quoteConfigValue(middle.join('.'))}` : ''}]\n\t${name} = ${quoteConfigValue(value)}\n`;
    })
    .join('');
}

function copyHooks(project: Repo, mirror: Repo): void {
  for (const name of listFilesRecursively(join(project.commonDir, 'hooks')).filter(
    (file) => !file.endsWith('.sample'),
  )) {
    const source = join(project.commonDir, 'hooks', name);
    const stats = ignoreMissingPath(() => statSync(source));
    if (!stats?.isFile()) continue;
    writeGitFile(mirror, `hooks/${name}`, readFileSync(source));
    chmodSync(join(mirror.gitDir, 'hooks', name), stats.mode);
  }
}

function writeGitFile(mirror: Repo, name: string, contents: string | Buffer | undefined): void {
  const file = join(mirror.gitDir, name);
  if (contents !== undefined) withParentDirectory(file, () => writeFileSync(file, contents));
}

function quoteConfigValue(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
