import { lstatSync, readdirSync, readlinkSync, type Stats, statSync } from 'node:fs';
import { readProcFile } from '../disk/lock-owner.js';
import { getBaseName } from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';
import type { Holder } from './holder.js';

/** The kernel's constant PROC_PID_INIT_INO. From that namespace, /proc/locks lists the locks of every container too. */
const INITIAL_PID_NAMESPACE = 'pid:[4026531836]';

/** The open files of all processes that this user may inspect, read from /proc once. */
export class ProcSnapshot {
  readonly seesAllProcesses = ignoreErrors(() => readlinkSync('/proc/self/ns/pid')) === INITIAL_PID_NAMESPACE;
  /** Descriptors by file name. Directories cannot be compared: they differ between mount namespaces. */
  private readonly descriptors = new Map<string, string[]>();
  private locks: string | undefined;

  /** Returns undefined if there is no /proc. */
  static create(): ProcSnapshot | undefined {
    const pids = ignoreErrors(() => readdirSync('/proc'))?.filter((name) => Number(name) > 0);
    return pids?.length ? new ProcSnapshot(pids) : undefined;
  }

  private constructor(pids: string[]) {
    for (const pid of pids) {
      for (const number of ignoreErrors(() => readdirSync(`/proc/${pid}/fd`)) ?? []) {
        const descriptor = `${pid}/fd/${number}`;
        const target = ignoreErrors(() => readlinkSync(`/proc/${descriptor}`));
        if (!target?.startsWith('/') || target === '/dev/null') continue;
        const key = toLookupKey(target);
        const list = this.descriptors.get(key);
        if (list) list.push(descriptor);
        else this.descriptors.set(key, [descriptor]);
      }
    }
  }

  listHolders(file: string, stats: Stats): Holder[] {
    return (this.descriptors.get(toLookupKey(file)) ?? []).flatMap((descriptor) => {
      const target = ignoreErrors(() => statSync(`/proc/${descriptor}`));
      if (target?.ino !== stats.ino || target.dev !== stats.dev) return [];
      // The mode of the symlink in /proc is the descriptor's access mode.
      const isWritable = ((ignoreErrors(() => lstatSync(`/proc/${descriptor}`))?.mode ?? 0) & 0o200) !== 0;
      const isWriter = isWritable || /^lock:/m.test(readProcFile(descriptor.replace('/fd/', '/fdinfo/')));
      return createHolder(Number.parseInt(descriptor, 10), isWriter);
    });
  }

  /** Also finds other users' processes, whose descriptors cannot be read. The kernel takes about 10 ms to list locks. */
  listLockHolders({ dev, ino }: Stats): Holder[] {
    this.locks ??= readProcFile('locks');
    if (!this.locks.includes(`:${ino} `)) return [];
    const device = [(dev >> 8) & 0xfff, (dev & 0xff) | ((dev >>> 12) & 0xfff00)]
      .map((number) => number.toString(16).padStart(2, '0'))
      .join(':');
    const match = new RegExp(` (-?\\d+) ${device}:${ino} `).exec(this.locks);
    return match ? [createHolder(Number(match[1]), true)] : [];
  }
}

function createHolder(pid: number, isWriter: boolean): Holder {
  return { pid, command: readProcFile(`${pid}/comm`).trim(), isWriter };
}

/** Other characters are dropped, so that letter case, normalization and invalid UTF-8 do not affect the lookup. */
function toLookupKey(path: string): string {
  return getBaseName(path).normalize('NFD').replace(/\W/g, '').toLowerCase();
}
