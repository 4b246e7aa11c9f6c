import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readTextFile, type SkillSource, WorkforceError } from '@agentworkforce/workload-router';
import { runProgram, type SpawnContext } from '../fetching/program.js';
import { listFilesRecursive, SKILL_FILE_NAME } from './find-skill.js';

/** The versions that npx runs when the program is not on PATH. */
const PINNED_VERSIONS = { prpm: '1.1.4', clawhub: '0.23.3' };

export interface Download {
  directory: string;
  version?: string;
  commit?: string;
}

/** prpm installs into its cwd, so `dir` must be empty. */
export async function downloadFromPrpm(
  { ref, version }: SkillSource,
  dir: string,
  context: SpawnContext,
): Promise<Download> {
  await runInstaller('prpm', ['install', version ? `${ref}@${version}` : ref, '--as', 'claude'], dir, context);
  const files = listFilesRecursive(dir).filter((file) => /\.md$/i.test(file));
  const manifests = files.filter((file) => basename(file) === SKILL_FILE_NAME);
  const [file, ...others] = manifests.length ? manifests : files;
  if (!file || others.some((other) => !manifests.length || !other.startsWith(`${dirname(file)}/`))) {
    throw new WorkforceError('no-skill', file ? 'prpm installed more than one skill' : 'prpm installed no skill');
  }
  const download = { directory: dirname(file), version: readInstalledVersion(join(dir, 'prpm.lock'), 'packages') };
  if (manifests.length) return download;
  // prpm installs a rule or an agent as a single Markdown file; use it as SKILL.md.
  const directory = join(dir, 'lone-file');
  mkdirSync(directory);
  renameSync(file, join(directory, SKILL_FILE_NAME));
  return { ...download, directory };
}

export async function downloadFromClawhub(
  { ref, version }: SkillSource,
  dir: string,
  context: SpawnContext,
): Promise<Download> {
  const globalArgs = ['--workdir', dir, '--dir', 'skills', '--no-input'];
  await runInstaller(
    'clawhub',
    [...globalArgs, 'install', ref, ...(version ? ['--version', version] : [])],
    dir,
    context,
  );
  const [manifest] = listFilesRecursive(dir)
    .filter((file) => /^skill\.md$/i.test(basename(file)))
    .sort((a, b) => a.length - b.length);
  if (!manifest) throw new WorkforceError('no-skill', 'clawhub installed no skill');
  const directory = dirname(manifest);
  renameSync(manifest, join(directory, SKILL_FILE_NAME));
  // These directories contain the install timestamp, which would make the content hash differ between machines.
  for (const name of ['.clawhub', '.clawdhub']) rmSync(join(directory, name), { recursive: true, force: true });
  return { directory, version: readInstalledVersion(join(dir, '.clawhub/lock.json'), 'skills') };
}

async function runInstaller(
  name: keyof typeof PINNED_VERSIONS,
  args: string[],
  cwd: string,
  context: SpawnContext,
): Promise<void> {
  mkdirSync(cwd, { recursive: true });
  try {
    await runProgram(name, args, { ...context, cwd });
  } catch (error) {
    if ((error as WorkforceError).code !== 'program-not-found') throw error;
    const npx = ['--yes', '--ignore-scripts', '--loglevel=error', `${name}@${PINNED_VERSIONS[name]}`];
    await runProgram('npx', [...npx, ...args], { ...context, cwd });
  }
}

/** Reads the version of the single package under `section` in an installer's lockfile. */
function readInstalledVersion(path: string, section: string): string | undefined {
  const packages: Record<string, { version?: string }> = existsSync(path)
    ? JSON.parse(readTextFile(path))[section]
    : {};
  return Object.values(packages ?? {})[0]?.version;
}
