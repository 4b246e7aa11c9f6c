import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { CLI, type Machine } from './machine.js';

/** Not 65534: in a user namespace every unmapped owner appears as that id, which hides permission bugs as root does. */
const USER_ID = 4242;

export interface UserMachine extends Machine {
  /** Runs a shell script in the project as the machine's user, and returns its output. */
  sh(script: string): string;
}

/** Root passes every permission check, and so hides bugs. Under root, this hands the machine to an ordinary user. */
export function asOrdinaryUser(machine: Machine): UserMachine {
  const ids = process.getuid?.() === 0 ? { uid: USER_ID, gid: USER_ID } : {};
  // The checkout may lie where that user cannot read.
  const dist = join(machine.root, 'dist');
  cpSync(dirname(CLI), dist, { recursive: true });
  const handOver = (): void => {
    if (!ids.uid) return;
    const args = ['-hR', '--from=0', `${USER_ID}:${USER_ID}`, machine.root];
    const { stderr, error } = spawnSync('chown', args, { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } });
    // An earlier command may still be removing its folders in the background.
    if (error || stderr.replace(/.*No such file or directory\n/g, '')) throw error ?? new Error(stderr);
  };
  return {
    ...machine,
    cli(args, options = {}) {
      handOver();
      const env = { ...machine.env, ...options.env };
      const stdin = options.input === undefined && ({ stdin: 'ignore' } as const);
      const settings = { cwd: machine.project, ...stdin, ...options, ...ids, env, extendEnv: false, reject: false };
      return execa(process.execPath, [join(dist, 'cli.js'), ...args], settings) as ReturnType<Machine['cli']>;
    },
    sh(script) {
      handOver();
      const settings = { cwd: machine.project, env: machine.env, ...ids, encoding: 'utf8', stdio: 'pipe' } as const;
      return execFileSync('/bin/sh', ['-ec', script], settings).trimEnd();
    },
  };
}
