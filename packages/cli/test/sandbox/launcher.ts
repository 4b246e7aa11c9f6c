import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { detectGuard } from '@agentworkforce/sandbox';
import { type Files, machine, PERSONAS, readText, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { GNU_TOOLS } from '@agentworkforce/testkit/gnu-tools';
import { asOrdinaryUser } from '@agentworkforce/testkit/ordinary-user';
import { vi } from 'vitest';

export type GuardKind = ReturnType<typeof detectGuard>;

const WITHOUT_BUBBLEWRAP = programsBut('bwrap');

/** The guards that start on this machine, and no guard. */
export const GUARDS = [
  ...new Set<GuardKind>(['none', detectGuard({ PATH: '/usr/bin:/bin' }), detectGuard({ PATH: WITHOUT_BUBBLEWRAP })]),
];

/** An ordinary user's machine with one persona, `tester`, whose harness is a shell script. */
export function launcher(project: Files, { guard = 'none' as GuardKind, persona = {} } = {}) {
  const tester = {
    id: 'tester',
    intent: 'test',
    description: 'Tests.',
    harness: 'claude',
    systemPrompt: 'Test.',
    ...persona,
  };
  const made = machine({ project, home: { [`${PERSONAS}/tester.json`]: tester } });
  made.env.PATH = [...GNU_TOOLS, made.env.PATH].join(':');
  if (process.env.MACOS_MODEL_PRELOAD) {
    writeFiles(made.root, { 'preload.cjs': readText(process.env.MACOS_MODEL_PRELOAD) });
    made.env.NODE_OPTIONS = `--require ${JSON.stringify(join(made.root, 'preload.cjs'))}`;
  }
  if (guard === 'unshare') made.env.PATH = [made.bin, WITHOUT_BUBBLEWRAP].join(':');
  const m = asOrdinaryUser(made);
  const flags = guard === 'none' ? ['--no-guard'] : [];
  // `say x` and `await x` let the script and the test take turns.
  const turns = `say() { echo "$2" > ${m.root}/$1.part; mv ${m.root}/$1.part ${m.root}/$1; }; await() { until [ -e ${m.root}/$1 ]; do sleep 0.02; done; }`;
  return {
    ...m,
    flags,
    launch(script: string, ...args: string[]) {
      m.fakeHarness(`${turns}\n${script}`);
      return m.cli(['agent', 'tester', ...flags, ...args]);
    },
    say: (word: string) => writeFiles(m.root, { [word]: '' }),
    heard: (word: string) => eventually(() => readText(m.root, word).trim()),
    read: (path: string) => readText(m.project, path),
    has: (path: string) => existsSync(join(m.project, path)),
    sessions: async (...args: string[]) => JSON.parse(`${(await m.cli(['sessions', ...args, '--json'])).stdout}`),
  };
}

export function eventually<T>(check: () => T): Promise<T> {
  return vi.waitFor(check, { timeout: 30_000, interval: 20 });
}

export function isRunning(pid: string): boolean {
  return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim());
}

/** A directory with every system program but one. */
function programsBut(missing: string): string {
  const directory = scratchDir();
  spawnSync('chmod', ['755', directory]);
  const programs = new Map(
    ['/bin', '/usr/bin'].flatMap((dir) => readdirSync(dir).map((name) => [name, join(dir, name)])),
  );
  programs.set('node', process.execPath);
  for (const [name, program] of programs) if (name !== missing) symlinkSync(program, join(directory, name));
  return directory;
}
