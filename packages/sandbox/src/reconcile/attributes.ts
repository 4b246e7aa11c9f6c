import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, renameSync } from 'node:fs';
import { removeTree } from '../disk/files.js';
import { type DiskPath, lstatIfExists, toDiskPath } from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';

const GNU_FLAGS = ['--attributes-only', '--no-dereference', '--preserve=all', '--no-preserve=links,timestamps'];
const MAX_FILES_PER_CALL = 500;

/** Carries a file's extended attributes, ACL and group over to its replacement. Node has no API for them, so `cp` does. */
export class AttributeCopier {
  constructor(
    private readonly root: string,
    private readonly stagingDirectory: string,
  ) {}

  /** Prepares empty files with the attributes of `paths`, with one subprocess for many. */
  prefetch(paths: string[]): void {
    if (process.platform !== 'linux' || paths.length < 2) return;
    mkdirSync(this.stagingDirectory, { recursive: true });
    for (let start = 0; start < paths.length; start += MAX_FILES_PER_CALL) {
      const batch = paths.slice(start, start + MAX_FILES_PER_CALL);
      this.runCopy([...GNU_FLAGS, '--parents', '--target-directory', this.stagingDirectory, '--', ...batch]);
    }
  }

  /** Creates `tempFile`, writable, with the attributes of `path`. Returns false if that is not possible. */
  createTempFile(path: string, tempFile: DiskPath): boolean {
    const stagedFile = toDiskPath(this.stagingDirectory, path);
    if (lstatIfExists(stagedFile)) ignoreErrors(() => renameSync(stagedFile, tempFile));
    // On macOS `cp -p` copies extended attributes and the ACL, and has no way to leave out the content.
    if (!lstatIfExists(tempFile) && typeof tempFile === 'string')
      this.runCopy([...(process.platform === 'linux' ? GNU_FLAGS : ['-pP']), '--', path, tempFile]);
    const stats = lstatIfExists(tempFile);
    if (stats?.isFile()) chmodSync(tempFile, stats.mode | 0o600);
    else if (typeof tempFile === 'string') removeTree(tempFile);
    return stats?.isFile() === true;
  }

  clear(): void {
    removeTree(this.stagingDirectory);
  }

  private runCopy(args: string[]): void {
    spawnSync('cp', args, { cwd: this.root, env: { PATH: `/bin:/usr/bin:${process.env.PATH}` }, stdio: 'ignore' });
  }
}
