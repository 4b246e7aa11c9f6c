import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GNU_TOOLS } from '@agentworkforce/testkit/gnu-tools';
import { type Files, repo, scratchDir, writeFiles } from '@agentworkforce/testkit/scratch';
import { type FileRules, openSandbox, type Sandbox, type SandboxOptions } from '../src/index.js';

export const HARNESS_CONFIG = ['CLAUDE.md', 'AGENTS.md', '.claude', '.mcp.json', 'opencode.json'];

type FixtureOptions = Partial<Omit<SandboxOptions, 'rules'>> & Partial<FileRules>;

/** A project, a home and an environment in a scratch directory, with a shell for the user and one for the agent. */
export function createFixture(files: Files = {}, { git = true, root = scratchDir() } = {}) {
  const [project, home, userHome] = [join(root, 'project'), join(root, 'workforce'), join(root, 'home')];
  writeFiles(userHome, {
    '.gitconfig':
      '[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n[protocol "file"]\nallow = always\n',
  });
  mkdirSync(project, { recursive: true });
  if (git) repo(files, project);
  else writeFiles(project, files);
  const env = {
    HOME: userHome,
    PATH: [dirname(process.execPath), ...GNU_TOOLS, '/usr/bin', '/bin'].join(':'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_EDITOR: 'true',
  };

  const options = ({ hidden = [], readonly = [], writable, base, ...rest }: FixtureOptions = {}): SandboxOptions => ({
    home,
    projectRoot: project,
    cwd: rest.projectRoot ?? project,
    name: 'tester',
    rules: { harnessConfig: HARNESS_CONFIG, hidden, readonly, writable, base },
    guard: false,
    review: false,
    env,
    ...rest,
  });

  async function open(choices?: FixtureOptions) {
    const sandbox = await openSandbox(options(choices));
    return { ...sandbox, agent: (script: string) => runAsAgent(sandbox, script, env) };
  }

  return {
    root,
    project,
    home,
    env,
    options,
    open,
    user: (script: string, cwd = project) => runOrThrow('/bin/sh', ['-ec', script], cwd, env),
    read: (path: string) => readFileSync(join(project, path), 'utf8'),
    has: (path: string) => existsSync(join(project, path)),
    /** A whole session in which the agent runs one script. */
    async session(script: string, choices?: FixtureOptions) {
      const sandbox = await open(choices);
      const output = sandbox.agent(script);
      return { ...(await sandbox.finalize()), output, mirror: sandbox.mirror };
    },
  };
}

/** Every path below a directory, git's aside, with its kind, mode and content. */
export function readTree(root: string, directory = ''): Record<string, string> {
  const tree: Record<string, string> = {};
  for (const name of readdirSync(join(root, directory)).filter((entry) => entry !== '.git')) {
    const path = join(directory, name);
    const stats = lstatSync(join(root, path));
    if (stats.isFIFO()) continue;
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) tree[path] = `link ${readlinkSync(join(root, path))}`;
    else if (stats.isFile()) tree[path] = `file ${mode} ${readFileSync(join(root, path), 'utf8')}`;
    else Object.assign(tree, { [path]: `directory ${mode}` }, readTree(root, path));
  }
  return tree;
}

function runAsAgent(sandbox: Sandbox, script: string, env: Record<string, string>): string {
  const { command, args, cwd } = sandbox.wrap({ command: '/bin/sh', args: ['-ec', script], cwd: sandbox.cwd });
  return runOrThrow(command, args, cwd, env);
}

function runOrThrow(command: string, args: string[], cwd: string, env: Record<string, string>): string {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`exit ${status}: ${args.at(-1)}\n${stdout}${stderr}`);
  return stdout.trimEnd();
}
