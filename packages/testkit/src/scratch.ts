import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** File contents by relative path. An object is written as JSON. */
export type Files = Record<string, string | Uint8Array | object>;

/** A new, empty folder. A test run points TMPDIR at a folder that it removes at the end. */
export function scratchDir(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), 'aw-')));
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, contents] of Object.entries(files)) {
    const isData = typeof contents === 'string' || contents instanceof Uint8Array;
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), isData ? contents : `${JSON.stringify(contents, null, 2)}\n`);
  }
}

export function readText(...path: string[]): string {
  return readFileSync(join(...path), 'utf8');
}

/** Runs git with none of the machine's configuration, and returns its trimmed output. */
export function git(cwd: string, ...args: string[]): string {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 }).trim();
}

/** A git repository on `main` with the files committed. */
export function repo(files: Files, root: string = scratchDir()): string {
  mkdirSync(root, { recursive: true });
  writeFiles(root, files);
  git(root, 'init', '--quiet', '--initial-branch=main', '--template=');
  git(root, 'config', 'user.name', 'Test');
  git(root, 'config', 'user.email', 'test@example.invalid');
  git(root, 'add', '--all');
  git(root, 'commit', '--quiet', '--allow-empty', '--message=Start');
  return root;
}
