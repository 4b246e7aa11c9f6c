import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Env } from '@agentworkforce/workload-router';
import type { Command } from '../plan.js';
import { LAUNCH_VARIABLE, ownGroup, type ProcessEntry, ProcessTree, signalAll } from './process-tree.js';
import { saveTerminal } from './terminal.js';

const GRACE_MS = 3000;
const POLL_MS = 20;
/** A longer line of a harness's output is truncated, and so is not read as an event. */
const MAX_LINE_LENGTH = 2 ** 26;

export interface Supervision {
  env: Env;
  /** For a headless run. Without it the process gets the launcher's terminal. */
  pipes?: { stdin: string; onLine(line: string): void; onStderr(text: string): void };
  /** Stops the process. A reason that names a signal is the signal to send first. */
  signal: AbortSignal;
}

/** Runs a process to its end and leaves none of its descendants behind. Gives its exit code, or 128 plus its signal. */
export async function supervise({ command, args, cwd }: Command, { env, pipes, signal }: Supervision): Promise<number> {
  const mark = `${process.pid}-${process.hrtime.bigint()}`;
  const restoreTerminal = pipes ? undefined : saveTerminal();
  const child = spawn(command, args, {
    cwd,
    env: { ...env, [LAUNCH_VARIABLE]: mark },
    stdio: pipes ? 'pipe' : 'inherit',
    detached: pipes !== undefined,
  });
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  const tree = new ProcessTree(child.pid, mark);
  const exited = once(child, 'exit') as Promise<[number | null, NodeJS.Signals | null]>;
  const drained = pipes && connect(child, pipes);
  const dismissMinder = startMinder(pipes ? -child.pid : child.pid, mark);

  let stopping: Promise<void> | undefined;
  const stop = (): void => {
    stopping = stopAll(() => tree.members(), signalOf(signal));
  };
  if (signal.aborted) stop();
  signal.addEventListener('abort', stop, { once: true });
  const [code, endedBy] = await exited;
  signal.removeEventListener('abort', stop);
  // A shell's background jobs ignore SIGINT and SIGQUIT, and would hold the launcher up until they are killed.
  if (stopping && signalOf(signal) !== 'SIGTERM') signalAll(tree.members(), 'SIGTERM');

  // What a user had the agent detach on purpose, such as a browser, stays after a clean interactive exit.
  const isSpared = ({ group }: ProcessEntry): boolean => !pipes && code === 0 && group !== ownGroup();
  await (stopping ?? stopAll(() => tree.members().filter((entry) => !isSpared(entry)), 'SIGTERM'));
  dismissMinder();
  await drained?.();
  if (code !== 0 || stopping) restoreTerminal?.();
  return code ?? 128 + constants.signals[endedBy ?? 'SIGKILL'];
}

/** The signal that an abort's reason names, else SIGTERM. */
export function signalOf({ reason }: AbortSignal): NodeJS.Signals {
  return typeof reason === 'string' && reason in constants.signals ? (reason as NodeJS.Signals) : 'SIGTERM';
}

async function stopAll(list: () => ProcessEntry[], first: NodeJS.Signals): Promise<void> {
  const forceAt = Date.now() + GRACE_MS;
  let alive = list();
  const inside = withoutGuard(alive);
  signalAll(inside.length > 0 ? inside : alive, first);
  while (alive.length > 0 && Date.now() < forceAt + GRACE_MS) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    alive = list();
    if (Date.now() >= forceAt) signalAll(alive, 'SIGKILL');
  }
}

/**
 * Bubblewrap's death would kill the harness at once, and the shell above it would hand the harness the signal a second
 * time, which many programs take as an order to skip their clean-up. Both end when the harness does.
 */
function withoutGuard(processes: ProcessEntry[]): ProcessEntry[] {
  const relays = new Set(processes.filter(({ name }) => name === 'bwrap').map(({ parent }) => parent));
  return processes.filter(({ name, pid }) => name !== 'bwrap' && !(name === 'sh' && relays.has(pid)));
}

/** Wires up a headless run. The result waits for the last output. */
function connect(child: ChildProcess, pipes: NonNullable<Supervision['pipes']>): () => Promise<void> {
  const closed = once(child, 'close');
  // A harness that fails at once never reads its task.
  child.stdin?.on('error', () => {}).end(pipes.stdin);
  child.stderr?.setEncoding('utf8').on('data', pipes.onStderr);
  let unfinished = '';
  child.stdout?.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = unfinished.length < MAX_LINE_LENGTH ? unfinished + lines[0] : unfinished;
    unfinished = lines.pop() ?? '';
    for (const line of lines) pipes.onLine(line);
  });
  return async () => {
    // A process that escaped may hold the pipes open for ever.
    const timer = setTimeout(() => {
      for (const stream of child.stdio) stream?.destroy();
    }, GRACE_MS);
    await closed;
    clearTimeout(timer);
    if (unfinished) pipes.onLine(unfinished);
  };
}

/** A shell that stops the harness if the launcher is killed, which it learns from the end of its input. */
function startMinder(target: number, mark: string): () => void {
  // The launch's variable finds the processes that have left the harness's group too. The brackets keep the pattern
  // from matching this script's own command line.
  const marked =
    process.platform === 'linux'
      ? `$(grep -lszxF ${LAUNCH_VARIABLE}=${mark} /proc/[0-9]*/environ | cut -d/ -f3)`
      : `$(/bin/ps axeww -o pid= -o command= | awk '/${LAUNCH_VARIABLE}[=]${mark}/ { print $1 }')`;
  const script = `read -r _ || { kill -TERM ${target}; sleep ${GRACE_MS / 1000}; kill -KILL ${marked} ${target}; }`;
  const minder = spawn('/bin/sh', ['-c', script], {
    cwd: '/',
    env: {},
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  minder.on('error', () => {}).unref();
  minder.stdin.on('error', () => {});
  return () => minder.stdin.end('\n');
}
