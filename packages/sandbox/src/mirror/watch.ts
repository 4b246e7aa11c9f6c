import { type FSWatcher, watch } from 'node:fs';
import { decodePath, joinRelative, lstatIfExists, toDiskPath } from '../disk/paths.js';
import { hasCode } from '../errors.js';

/** Only Linux needs a watch for each directory. */
const HAS_RECURSIVE_WATCH = process.platform !== 'linux';

/** Reports changed paths in a tree. It may miss events; the periodic full pass finds those changes. */
export class TreeWatcher {
  /** false once adding a watch has failed, as at the inotify limit. */
  isComplete = true;
  private readonly watches = new Map<string, { watcher: FSWatcher; inode: number }>();

  constructor(
    private readonly root: string,
    private readonly onChange: (path: string) => void,
  ) {}

  /** Returns true if the directory was not already watched. */
  add(directory: string): boolean {
    if (HAS_RECURSIVE_WATCH && directory !== '') return false;
    try {
      const stats = lstatIfExists(toDiskPath(this.root, directory));
      if (stats?.isDirectory() && this.watches.get(directory)?.inode === stats.ino) return false;
      this.remove(directory);
      if (!stats?.isDirectory() || !this.isComplete) return false;
      const watcher = watch(
        toDiskPath(this.root, directory),
        { persistent: false, recursive: HAS_RECURSIVE_WATCH, encoding: 'buffer' },
        (event, name) => {
          const path = name ? joinRelative(directory, decodePath(name)) : directory;
          // A replacement directory may reuse the inode number, but not the watch, of the removed one.
          if (event === 'rename') this.remove(path);
          this.onChange(path);
        },
      );
      this.watches.set(directory, { watcher: watcher.on('error', () => this.remove(directory)), inode: stats.ino });
      return true;
    } catch (error) {
      if (!hasCode(error, 'ENOENT', 'EACCES')) this.isComplete = false;
      return false;
    }
  }

  remove(directory: string): void {
    this.watches.get(directory)?.watcher.close();
    this.watches.delete(directory);
  }

  close(): void {
    for (const directory of [...this.watches.keys()]) this.remove(directory);
  }
}
