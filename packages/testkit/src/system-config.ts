import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Machine } from './machine.js';
import { type Files, writeFiles } from './scratch.js';

/** The argv prefix that runs a command with `files` added to `/etc`, in a mount namespace of its own. */
export function withSystemConfig({ root }: Machine, files: Files): string[] {
  const directory = join(root, 'etc');
  writeFiles(directory, files);
  const mounts = ['/etc', directory].flatMap((source) =>
    readdirSync(source).flatMap((name) => ['--ro-bind-try', join(source, name), join('/etc', name)]),
  );
  return ['bwrap', '--dev-bind', '/', '/', '--tmpfs', '/etc', ...mounts];
}
