import { spawnSync } from 'node:child_process';
import type { Environment } from '../sandbox-types.js';
import type { Holder } from './holder.js';

const MAX_FILES_PER_CALL = 500;
const TIMEOUT_MS = 20_000;

/** The holders of `files` by inode number, or undefined if lsof is missing or fails. */
export function runLsof(files: string[], env: Environment): Map<number, Holder[]> | undefined {
  const holders = new Map<number, Holder[]>();
  for (let start = 0; start < files.length; start += MAX_FILES_PER_CALL) {
    const args = ['-w', '-n', '-P', '-F0pcfali', '--', ...files.slice(start, start + MAX_FILES_PER_CALL)];
    const { stdout, stderr, status } = spawnSync('lsof', args, {
      env: { PATH: `${env.PATH}:/usr/sbin:/usr/bin` },
      encoding: 'utf8',
      timeout: TIMEOUT_MS,
    });
    // Status 1 also means that one of the files is not open, or has been removed in the meantime.
    if (status !== 0 && (status !== 1 || (stderr !== '' && !stderr.includes('status error')))) return undefined;
    parseOutput(stdout, holders);
  }
  return holders;
}

/** Each line is a process or one of its files, as NUL-terminated fields that start with their letter. */
function parseOutput(output: string, holders: Map<number, Holder[]>): void {
  let owner = { pid: 0, command: '' };
  for (const line of output.split('\n')) {
    const fields = new Map(line.split('\0').map((field) => [field[0], field.slice(1)]));
    if (fields.has('p')) owner = { pid: Number(fields.get('p')), command: fields.get('c') ?? '' };
    // Other values of `f`, such as `txt`, are executables and libraries, which a rename leaves intact.
    if (!/^\d/.test(fields.get('f') ?? '')) continue;
    const inode = Number(fields.get('i'));
    const isWriter = /[wu]/.test(fields.get('a') ?? '') || Boolean(fields.get('l')?.trim());
    holders.set(inode, [...(holders.get(inode) ?? []), { ...owner, isWriter }]);
  }
}
