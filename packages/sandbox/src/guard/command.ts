import { getParentPath, isPathInside } from '../disk/paths.js';
import type { Mask, NamespaceBackend } from '../sandbox-types.js';

export interface Guard {
  kind: NamespaceBackend;
  program: string;
}

/** Mounts are applied in order. Every source is a path outside the guard. */
export type Mount =
  { type: 'writable' | 'read-only'; source: string; target: string } | ({ type: 'mask'; isFile?: boolean } & Mask);

/** The argv that runs a command behind the guard, with the user's own id and no capabilities. */
export function buildGuardCommand(guard: Guard, mounts: Mount[], cwd: string, command: string[]): string[] {
  return guard.kind === 'bubblewrap'
    ? buildBubblewrapCommand(guard.program, mounts, cwd, command)
    : buildUnshareCommand(guard.program, mounts, cwd, command);
}

/**
 * Bubblewrap is the harness's parent, and exits on any signal instead of forwarding it. So it runs with signals
 * ignored, under a shell that forwards each one to the harness, whose pid is in the file named by $0. A terminal sends
 * SIGINT and SIGQUIT to the harness itself, so those are not forwarded there.
 */
export function withSignalRelay(pidFile: string, addGuard: (inner: string[]) => string[], command: string[]): string[] {
  const relay = `
    relay() {
      while [ ! -s "$0" ] && kill -0 $guard 2>/dev/null; do sleep 0.01; done
      read -r pid 2>/dev/null <"$0" && kill -s $1 "$pid" 2>/dev/null
      interrupted=1
    }
    exec 9<&0
    : >"$0"
    signals='HUP TERM USR1 USR2'
    trap '' $signals INT QUIT
    "$@" <&9 9<&- &
    guard=$!
    [ -t 0 ] || signals="$signals INT QUIT"
    for signal in $signals; do trap "relay $signal" $signal; done
    while interrupted=; wait $guard; status=$?; [ -n "$interrupted" ] && [ $status -gt 128 ]; do :; done
    exit $status`;
  const inner = ['env', '--default-signal', '/bin/sh', '-c', 'echo $$ >"$0"; exec "$@"', pidFile, ...command];
  return ['/bin/sh', '-c', relay, pidFile, ...addGuard(inner)];
}

function buildBubblewrapCommand(program: string, mounts: Mount[], cwd: string, command: string[]): string[] {
  const options = mounts.flatMap((mount) => {
    if (mount.type !== 'mask') return [mount.type === 'writable' ? '--bind' : '--ro-bind', mount.source, mount.target];
    if (mount.isFile) return ['--dev-bind', '/dev/null', mount.target];
    return ['--tmpfs', mount.target, ...(mount.except ? ['--ro-bind', mount.except, mount.except] : [])];
  });
  // Root needs this capability to create a nested user namespace, as Codex's own sandbox does.
  const capabilities = process.getuid?.() === 0 ? ['--cap-drop', 'ALL', '--cap-add', 'CAP_SETFCAP'] : [];
  return [
    program,
    '--die-with-parent',
    '--dev-bind',
    '/',
    '/',
    ...capabilities,
    ...options,
    '--chdir',
    cwd,
    '--',
    ...command,
  ];
}

/** Each step uses `exec`, so the harness has the pid of the spawned process. */
function buildUnshareCommand(program: string, mounts: Mount[], cwd: string, command: string[]): string[] {
  // A mask may cover the sources, so they are resolved from a working directory that is entered before it is mounted.
  const sources = mounts.flatMap((mount) => (mount.type === 'mask' ? [] : mount.source));
  const anchor = findCommonDirectory(sources);
  const steps = mounts.map((mount) => {
    const target = quoteShellArg(mount.target);
    if (mount.type === 'mask') {
      if (mount.isFile) return `mount -o bind /dev/null ${target}`;
      const mask = `mkdir -p ${target}; mount -t tmpfs tmpfs ${target}`;
      const kept = mount.except && quoteShellArg(mount.except);
      return kept ? `(cd ${kept}; ${mask}; mkdir -p ${kept}; mount --no-canonicalize -o bind,ro . ${kept})` : mask;
    }
    const source = quoteShellArg(`.${mount.source.slice(anchor.length)}`);
    return `[ -e ${target} ] || mkdir -p ${target}; mount --no-canonicalize -o bind${mount.type === 'read-only' ? ',ro' : ''} ${source} ${target}`;
  });
  const isRoot = process.getuid?.() === 0;
  const drop = isRoot
    ? 'setpriv --bounding-set=-all,+setfcap --inh-caps=-all'
    : `${quoteShellArg(program)} --map-user=${process.getuid?.()} --map-group=${process.getgid?.()}`;
  const script = [
    'set -e',
    `cd ${quoteShellArg(anchor || '/')}`,
    ...steps,
    `cd ${quoteShellArg(cwd)}`,
    'unset OLDPWD',
    `exec ${drop} -- "$@"`,
  ];
  return [
    program,
    '--mount',
    ...(isRoot ? [] : ['--map-root-user']),
    '/bin/sh',
    '-c',
    script.join('\n'),
    'guard',
    ...command,
  ];
}

function findCommonDirectory(paths: string[]): string {
  return paths.reduce((directory, path) => {
    let common = directory;
    while (!isPathInside(path, common)) common = getParentPath(common);
    return common;
  });
}

function quoteShellArg(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
