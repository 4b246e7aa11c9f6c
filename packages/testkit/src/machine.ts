import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa, type Options, type ResultPromise } from 'execa';
import { type FakeHarness, fakeHarness } from './fake-harness.js';
import { type Files, repo, scratchDir, writeFiles } from './scratch.js';

/** The root of this repository. */
export const CHECKOUT: string = fileURLToPath(new URL('../../..', import.meta.url));
/** The built command. */
export const CLI: string = join(CHECKOUT, 'packages/cli/dist/cli.js');
/** Where personas live, below a project's root or a home folder. */
export const PERSONAS = '.agentworkforce/workforce/personas';

export type CliOptions = Pick<Options, 'cwd' | 'env' | 'input' | 'stdin' | 'detached' | 'uid' | 'gid'>;

/** Where git, tmux and the GNU tools are. The developer's own PATH might hold a harness, so it is not used. */
const TOOLS = process.env.TEST_TOOL_PATH ?? '/usr/bin:/bin';

/** A user's machine in a scratch folder: a home, a project, and an environment built from nothing. */
export interface Machine {
  root: string;
  home: string;
  project: string;
  /** The first folder on PATH. */
  bin: string;
  env: Record<string, string>;
  /** Runs the built command in the project. A failure is a result, not an exception. */
  cli(args: string[], options?: CliOptions): ResultPromise<{ reject: false }>;
  /** Installs fake harnesses that run this shell script. */
  fakeHarness(script?: string, names?: string[]): FakeHarness;
}

export function machine(files: { project?: Files; home?: Files } = {}): Machine {
  const root = scratchDir();
  const [home, bin, tmp] = [join(root, 'home'), join(root, 'bin'), join(root, 'tmp')];
  for (const dir of [home, bin, tmp]) mkdirSync(dir);
  writeFiles(home, files.home ?? {});
  const project = repo(files.project ?? {}, join(root, 'project'));
  const env = { HOME: home, TMPDIR: tmp, PATH: [bin, dirname(process.execPath), TOOLS].join(':') };
  return {
    root,
    home,
    project,
    bin,
    env,
    cli: (args, options = {}) =>
      execa(process.execPath, [CLI, ...args], {
        cwd: project,
        ...(options.input === undefined && { stdin: 'ignore' }),
        ...options,
        env: { ...env, ...options.env },
        extendEnv: false,
        reject: false,
      }) as ResultPromise<{ reject: false }>,
    fakeHarness: (script, names) => fakeHarness(bin, script, names),
  };
}
