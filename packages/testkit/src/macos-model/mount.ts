import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { scratchDir } from '../scratch.js';

declare module 'vitest' {
  interface ProvidedContext {
    insensitiveDirectory: string | undefined;
  }
}

/** Vitest's global setup: builds and mounts `insensitive-fs.c`, where the machine has FUSE and the libraries. */
export default function mountInsensitiveDirectory(project: TestProject): () => void {
  const root = scratchDir();
  const mountPoint = join(root, 'mount');
  for (const name of ['backing', 'mount']) mkdirSync(join(root, name));
  const script = `cc -O2 -o ../fs "$0" $(pkg-config --cflags --libs fuse3 libutf8proc) && ../fs -s -o default_permissions "$1"`;
  const source = join(import.meta.dirname, 'insensitive-fs.c');
  const { status, stderr } = spawnSync('sh', ['-c', script, source, mountPoint], { cwd: join(root, 'backing') });
  if (status !== 0) console.warn(`The macOS model runs with case-sensitive names: ${stderr}`);
  project.provide('insensitiveDirectory', status === 0 ? mountPoint : undefined);
  return () => void spawnSync('fusermount3', ['-uz', mountPoint]);
}
