import { execFileSync } from 'node:child_process';
import { createCipheriv } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '@agentworkforce/testkit';
import { BENCH_CACHE } from './timing.js';

export interface RepositorySpec {
  name: string;
  files: number;
  /** The mean size of a file. */
  fileBytes: number;
  /** Number of commits after the first. Each rewrites 100 files. */
  commits: number;
}

/** About 130 MB of history. */
export const MEDIUM: RepositorySpec = { name: 'medium', files: 2800, fileBytes: 12_000, commits: 170 };
/** About 1.5 GB with its history. */
export const LARGE: RepositorySpec = { name: 'large', files: 80_000, fileBytes: 11_000, commits: 200 };

/** Returns a cached, packed repository on `main`, with a branch `other` that differs in 500 files. */
export function ensureRepository({ name, files, fileBytes, commits }: RepositorySpec): string {
  return ensureCachedDirectory(name, (root) => {
    const randomBytes = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));
    const stream = join(root, 'stream');
    const out = openSync(stream, 'w');
    const commit = (branch: string, time: number, numbers: number[], from = ''): void => {
      writeSync(
        out,
        `commit refs/heads/${branch}\ncommitter Test <test@example.invalid> ${1_700_000_000 + time} +0000\ndata 7\nChange\n${from}`,
      );
      for (const n of numbers) {
        // Most files are small and a few are large, as in real projects.
        const size = Math.round(fileBytes * (n % 10 === 0 ? 6.4 : 0.4));
        const text = randomBytes
          .update(Buffer.alloc(size / 2))
          .toString('hex')
          .replace(/.{79}/g, '$&\n');
        writeSync(
          out,
          `M 644 inline src/part-${Math.floor(n / 1000)}/area-${Math.floor(n / 10) % 100}/file-${n}.ts\ndata ${text.length}\n${text}\n`,
        );
      }
    };
    const range = (length: number, first = 0, step = 1): number[] =>
      Array.from({ length }, (_, n) => (first + n * step) % files);
    commit('main', 0, range(files));
    for (let n = 1; n <= commits; n++) commit('main', n, range(100, n * 389, 13));
    commit('other', commits + 1, range(500, 1, Math.floor(files / 500)), 'from refs/heads/main\n');
    closeSync(out);
    git(root, 'init', '--quiet', '--initial-branch=main');
    execFileSync('git', ['-c', 'pack.compression=1', 'fast-import', '--quiet', '--depth=0'], {
      cwd: root,
      stdio: [openSync(stream, 'r'), 2, 2],
    });
    rmSync(stream);
    git(root, 'checkout', '--quiet', '--force', 'main');
    writeFileSync(join(root, '.git/info/exclude'), 'node_modules\n');
  });
}

/** A `node_modules` of 50,000 files in 1,000 packages. */
export function ensureDependencies(): string {
  return ensureCachedDirectory('node_modules', (root) => {
    for (let n = 0; n < 50_000; n++) {
      const directory = join(
        root,
        `package-${Math.floor(n / 50)}`,
        ['', 'lib', 'lib/parts', 'dist', 'types'][Math.floor(n / 10) % 5] ?? '',
      );
      if (n % 10 === 0) mkdirSync(directory, { recursive: true });
      writeFileSync(join(directory, `file-${n}.js`), `module.exports = ${n};\n`.repeat(100));
    }
  });
}

function ensureCachedDirectory(name: string, populate: (root: string) => void): string {
  const root = join(BENCH_CACHE, 'sandbox', name);
  if (existsSync(`${root}.made`) && existsSync(root)) return root;
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  populate(root);
  writeFileSync(`${root}.made`, '');
  return root;
}
