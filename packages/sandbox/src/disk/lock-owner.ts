// A process id does not show that a lock's owner is alive: ids are reused, and mean nothing in another PID namespace.
// So the owner holds a FIFO beside the lock open for reading, and the kernel closes it when the owner exits.
import { spawnSync } from 'node:child_process';
import { closeSync, constants, linkSync, lutimesSync, openSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { hasCode, ignoreErrors } from '../errors.js';
import { computeShortHash } from './hashes.js';
import { lstatIfExists } from './paths.js';

/** A FIFO is local to one kernel. For a home directory that machines share, the owner also updates the lock's mtime. */
const HEARTBEAT_INTERVAL_MS = 30_000;
const HEARTBEAT_TIMEOUT_MS = 300_000;

let ownerId: string | undefined;

/** This process as the target of a lock's symlink: `<pid>-<start time> <boot id hash> <host name>`. */
export function getOwnerId(): string {
  if (ownerId === undefined) {
    const bootId = readProcFile('sys/kernel/random/boot_id');
    ownerId = `${getProcessId(process.pid)} ${bootId && computeShortHash(bootId)} ${hostname()}`;
  }
  return ownerId;
}

export function getPipePath(lockFile: string): string {
  return `${lockFile}.pipe`;
}

/**
 * Makes `isOwnerAlive` true for `lockFile` until the returned function is called or this process exits. Linking the
 * FIFO of `ownedLockFile`, another lock of this process, saves a subprocess: Node cannot create a FIFO.
 */
export function announceOwner(lockFile: string, ownedLockFile: string | undefined): () => void {
  const pipe = getPipePath(lockFile);
  const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` };
  if (ownedLockFile) ignoreErrors(() => linkSync(getPipePath(ownedLockFile), pipe));
  if (!lstatIfExists(pipe)) spawnSync('mkfifo', ['-m', '600', pipe], { env, stdio: 'ignore' });
  // Where the FIFO cannot be created, as on a full disk, `isOwnerAlive` uses the process id.
  const descriptor = ignoreErrors(() => openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK));
  const touchLock = (): void => ignoreErrors(() => lutimesSync(lockFile, new Date(), new Date()));
  const heartbeat = setInterval(touchLock, HEARTBEAT_INTERVAL_MS).unref();
  return () => {
    clearInterval(heartbeat);
    if (descriptor !== undefined) closeSync(descriptor);
  };
}

export function isOwnerAlive(lockFile: string, owner: string): boolean {
  const hasReader = probePipe(getPipePath(lockFile));
  if (hasReader) return true;
  if (isOnOtherMachine(owner)) return Date.now() - (lstatIfExists(lockFile)?.mtimeMs ?? 0) < HEARTBEAT_TIMEOUT_MS;
  const [processId = ''] = owner.split(' ');
  const hasStartTime = !processId.endsWith('-');
  if (hasReader === false && !hasStartTime) return false;
  const pid = Number.parseInt(processId, 10);
  return ignoreErrors(() => process.kill(pid, 0)) === true && getProcessId(pid) === processId;
}

/** Whether the owner is suspended, as by SIGSTOP or Ctrl+Z. */
export function isOwnerStopped(owner: string): boolean {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', `${Number.parseInt(owner, 10)}`], { encoding: 'utf8' });
  return /^\s*T/.test(stdout ?? '');
}

export function formatOwner(owner: string): string {
  const host = owner.split(' ')[2] ?? hostname();
  return `process ${Number.parseInt(owner, 10)}${host === hostname() ? '' : ` on ${host}`}`;
}

function isOnOtherMachine(owner: string): boolean {
  const [, bootId, host] = owner.split(' ');
  const [, ownBootId, ownHost] = getOwnerId().split(' ');
  return host !== undefined && host !== ownHost && (bootId === '' || bootId !== ownBootId);
}

/** Whether a process has the FIFO open for reading, or undefined if there is no FIFO. */
function probePipe(pipe: string): boolean | undefined {
  if (!lstatIfExists(pipe)?.isFIFO()) return undefined;
  try {
    closeSync(openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK));
    return true;
  } catch (error) {
    return hasCode(error, 'ENXIO') ? false : undefined;
  }
}

/** Returns `<pid>-<start time>`, `<pid>-` without /proc, or `''` for a zombie process. */
function getProcessId(pid: number): string {
  const status = readProcFile(`${pid}/stat`);
  const fields = status.slice(status.lastIndexOf(')') + 2).split(' ');
  return fields[0] === 'Z' ? '' : `${pid}-${fields[19] ?? ''}`;
}

export function readProcFile(path: string): string {
  return ignoreErrors(() => readFileSync(`/proc/${path}`, 'utf8')) ?? '';
}
