import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

/** Set for the harness, so that a process of this launch is known even after its parent has gone. */
export const LAUNCH_VARIABLE = 'AGENTWORKFORCE_LAUNCH';

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  name: string;
  /** From `ps`, where there is no /proc: the command line, followed by the environment. */
  commandLine?: string;
}

/** The processes that one launch started. A harness puts its commands in groups of their own, so a group is not enough. */
export class ProcessTree {
  private readonly startedAt = Date.now();
  private known: Set<number>;

  constructor(
    private readonly root: number,
    private readonly mark: string,
  ) {
    this.known = new Set([root]);
  }

  /** Those alive now: the ones seen before, the marked ones, and the descendants of both. */
  members(): ProcessEntry[] {
    // Ids rise until they wrap round, so after a brief run the lower ones need no look.
    const isBrief = Date.now() - this.startedAt < 1000 && Number(readProc('sys/kernel/ns_last_pid')) >= this.root;
    const all = process.platform === 'linux' ? listFromProc(isBrief ? this.root : 1) : listFromPs();
    const members = new Set(
      all.filter((entry) => this.known.has(entry.pid) || entry.group === this.root || this.isMarked(entry)),
    );
    for (const member of members) {
      for (const entry of all) if (entry.parent === member.pid) members.add(entry);
    }
    this.known = new Set([...members].map(({ pid }) => pid));
    return [...members];
  }

  private isMarked({ pid, commandLine }: ProcessEntry): boolean {
    if (commandLine !== undefined) return `${commandLine} `.includes(` ${LAUNCH_VARIABLE}=${this.mark} `);
    return readProc(`${pid}/environ`).includes(`${LAUNCH_VARIABLE}=${this.mark}\0`);
  }
}

export function signalAll(processes: ProcessEntry[], signal: NodeJS.Signals): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, signal);
    } catch {
      // It ended by itself, or belongs to another user.
    }
  }
}

/** The launcher's own process group, where it can be told. */
export function ownGroup(): number | undefined {
  if (process.platform === 'linux') return readStat(process.pid)?.group;
  return listFromPs().find(({ pid }) => pid === process.pid)?.group;
}

function listFromProc(lowest: number): ProcessEntry[] {
  const pids = readdirSync('/proc').map(Number);
  return pids.filter((pid) => pid >= lowest).flatMap((pid) => readStat(pid) ?? []);
}

function readStat(pid: number): ProcessEntry | undefined {
  const [, name = '', state, parent, group] = /^\d+ \((.*)\) (\S) (\d+) (\d+)/s.exec(readProc(`${pid}/stat`)) ?? [];
  return state && state !== 'Z' ? { pid, name, parent: Number(parent), group: Number(group) } : undefined;
}

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'latin1');
  } catch {
    return '';
  }
}

/** The BSD option `e` appends each process's environment to its command, on macOS as with procps. */
function listFromPs(): ProcessEntry[] {
  const columns = ['pid', 'ppid', 'pgid', 'stat', 'command'].flatMap((column) => ['-o', `${column}=`]);
  const output = execFileSync('/bin/ps', ['axeww', ...columns], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return [...output.matchAll(/^ *(\d+) +(\d+) +(\d+) +([^Z\s]\S*) +((\S*).*)$/gm)].map(
    ([, pid, parent, group, , commandLine, executable = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      name: basename(executable),
      commandLine,
    }),
  );
}
