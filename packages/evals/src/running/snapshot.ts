import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { checkOutRevision, createGitRunner } from '@agentworkforce/packs/git';
import { type Mask, openSandbox } from '@agentworkforce/sandbox';
import { type Env, isInside, type Locations, WorkforceError } from '@agentworkforce/workload-router';
import { runCommand } from '../checking/command.js';
import type { StartState } from '../suite/read-suite.js';

const RULE_FILE_PATTERN = /^\.(.+\.)?agent(ignore|readonly)$/;
const SETUP_TIMEOUT_SECONDS = 1800;

export interface SnapshotOptions {
  /** An empty directory for this snapshot. */
  directory: string;
  hidden: string[];
  locations: Locations;
  env: Env;
  signal?: AbortSignal;
}

export interface SetupOptions {
  sandboxHome: string;
  masked: Mask[];
  guard: boolean;
}

/**
 * A start state copied into a separate repository with one commit and no remote. Later edits to the source do not
 * affect it, and its history contains neither the suite nor the solution.
 */
export interface Snapshot {
  root: string;
  /** The project root, relative to `root`. */
  base: string;
  /** The git tree ID of its content. */
  tree: string;
  /** Checks out the files and runs the setup command. Not called if all of its trials already have a verdict. */
  populate(snapshotOptions: SetupOptions): Promise<void>;
}

type GitRunner = ReturnType<typeof createGitRunner>;

export async function createSnapshot(start: StartState, snapshotOptions: SnapshotOptions): Promise<Snapshot> {
  const { directory, hidden, locations } = snapshotOptions;
  const origin = start.kind === 'folder' ? undefined : await findOrigin(start, snapshotOptions);
  const source = origin?.root ?? start.source;
  const root = join(directory, 'tree', basename(start.kind === 'url' ? start.source : source, '.git') || 'project');
  const base = origin && source === locations.checkoutRoot ? relative(source, locations.projectRoot) : '';
  mkdirSync(root, { recursive: true });
  const runGitInRoot = createGitRunner(root, { ...snapshotOptions, cwd: root });
  const git: GitRunner = (...args) =>
    runGitInRoot('-c', 'core.excludesFile=/dev/null', '-c', 'core.splitIndex=false', ...args);
  await git('init', '--quiet', '--template=', '--initial-branch=main', `--object-format=${origin?.format ?? 'sha1'}`);
  const addFromSource = (...args: string[]): Promise<string> =>
    git('-C', source, `--git-dir=${root}/.git`, `--work-tree=${source}`, '--literal-pathspecs', 'add', ...args);
  const alternates = join(root, '.git/objects/info/alternates');
  if (origin) {
    writeFileSync(alternates, `${origin.gitDir}/objects\n`);
    await git('read-tree', origin.commit);
    // Apply the current rule files, even to an older commit.
    const rules = listRuleFiles(source, base);
    if (rules.length > 0) await addFromSource('--force', '--', ...rules);
  } else await addFromSource('--all');
  const hiddenRelativePaths = hidden.flatMap((path) => (isInside(path, source) && relative(source, path)) || []);
  if (hiddenRelativePaths.length > 0)
    await git('--literal-pathspecs', 'rm', '-rfq', '--cached', '--ignore-unmatch', '--', ...hiddenRelativePaths);
  const tree = (await git('write-tree')).trim();

  const commit = async (content: string): Promise<void> => {
    const identity = ['-c', 'user.name=agentworkforce', '-c', 'user.email=agentworkforce@localhost'];
    await git(
      ...identity,
      'update-ref',
      'HEAD',
      (await git(...identity, 'commit-tree', '-m', 'Start', content)).trim(),
    );
  };
  return {
    root,
    base,
    tree,
    async populate(setupOptions) {
      await git('checkout-index', '--all', '--index');
      await commit(tree);
      await git('repack', '-adq', '--window=0');
      rmSync(alternates, { force: true });
      await git('prune');
      if (!start.setup) return;
      await runSetup(start.setup, root, snapshotOptions, setupOptions);
      await git('add', '--all');
      await commit((await git('write-tree')).trim());
    },
  };
}

async function findOrigin(
  { kind, source, commit: revision }: StartState,
  snapshotOptions: SnapshotOptions,
): Promise<{ root: string; gitDir: string; format: string; commit: string }> {
  const cwd = kind === 'url' ? join(snapshotOptions.directory, 'clone') : source;
  const resolvedRevision =
    kind === 'url' ? await checkOutRevision({ url: source, revision }, cwd, { ...snapshotOptions, cwd }) : revision;
  const revParseFlags = ['--path-format=absolute', '--show-toplevel', '--git-common-dir', '--show-object-format'];
  const output = await createGitRunner(cwd, { ...snapshotOptions, cwd })(
    'rev-parse',
    ...revParseFlags,
    '--verify',
    '--end-of-options',
    `${resolvedRevision}^{commit}`,
  ).catch((cause: WorkforceError) => {
    if (cause.code !== 'program-failed') throw cause;
    throw new WorkforceError('no-start', `commit ${revision} not found in ${source}: ${cause.message}`, {
      hint: 'A case starts from a commit of a git repository, or from a `folder`.',
      cause,
    });
  });
  const [root = '', gitDir = '', format = '', commit = ''] = output.split('\n');
  return { root, gitDir, format, commit };
}

/** Lists the `.agentignore` and `.agentreadonly` rule files in each directory from `root` down to `base`. */
function listRuleFiles(root: string, base: string): string[] {
  const files = readdirSync(join(root, base)).flatMap((name) => (RULE_FILE_PATTERN.test(name) ? join(base, name) : []));
  return base === '' || base === '.' ? files : [...files, ...listRuleFiles(root, dirname(base))];
}

async function runSetup(
  script: string,
  root: string,
  { env, signal }: SnapshotOptions,
  { sandboxHome: home, masked, guard }: SetupOptions,
): Promise<void> {
  const rules = { harnessConfig: [], hidden: [], readonly: [] };
  const sandbox = await openSandbox({
    home,
    projectRoot: root,
    cwd: root,
    name: 'setup',
    rules,
    guard,
    masked,
    review: false,
    env,
  });
  const options = { cwd: sandbox.workRoot, projectRoot: root, env, signal, timeoutSeconds: SETUP_TIMEOUT_SECONDS };
  const { exitCode, outputSummary } = await runCommand(sandbox, script, options).finally(() => sandbox.finalize());
  if (exitCode !== 0)
    throw new WorkforceError('setup-failed', `the setup command "${script}" failed: ${outputSummary}`);
  // The sandbox does not sync dependency directories, so move the ones that the setup command installed.
  for (const path of (await sandbox.finalize()).reinstall) renameSync(join(sandbox.mirror, path), join(root, path));
}
