import { spawnSync } from 'node:child_process';
import { type FSWatcher, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { getPackageDirectory, listCodePackages, listFilesRecursively, ROOT } from './build/paths.js';

const SOURCES = [
  ...listCodePackages().map((name) => join(getPackageDirectory(name), 'src')),
  ...['personas', 'routing-profiles', 'packages/personas-core'].map((name) => join(ROOT, name)),
];
let watchers: FSWatcher[] = [];
let rebuildTimer: NodeJS.Timeout | undefined;

rebuild();

function rebuild(): void {
  watchDirectories();
  const runNode = (...args: string[]): boolean =>
    spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status === 0;
  const built =
    runNode('--import=tsx', 'scripts/build.ts', ...process.argv.slice(2)) && runNode('node_modules/typescript/bin/tsc');
  console.log(`${built ? 'Built' : 'Failed'}. Watching for changes.`);
}

/** Watches each directory separately: on Linux, Node's recursive watch loses files that are saved by rename. */
function watchDirectories(): void {
  for (const watcher of watchers) watcher.close();
  watchers = SOURCES.flatMap((source) =>
    ['.', ...listFilesRecursively(source)]
      .filter((path) => !/generated|node_modules/.test(path))
      .map((path) => join(source, path)),
  )
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory())
    .map((directory) =>
      watch(directory, () => {
        clearTimeout(rebuildTimer);
        rebuildTimer = setTimeout(rebuild, 100);
      }),
    );
}
