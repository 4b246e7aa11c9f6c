import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { readText, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { expect, test, vi } from 'vitest';
import { copyFile, copyTree } from '../src/index.js';

const hooks = vi.hoisted(() => ({ beforeRead: undefined as (() => void) | undefined }));
vi.mock('node:fs', async (importOriginal) => {
  const original = await importOriginal<typeof import('node:fs')>();
  return {
    ...original,
    copyFileSync() {
      throw new Error('clones are not supported');
    },
    readSync(...args: Parameters<typeof original.readSync>) {
      hooks.beforeRead?.();
      return original.readSync(...args);
    },
  };
});

function createPaths(contents: string | Buffer) {
  hooks.beforeRead = undefined;
  const directory = scratchDir();
  writeFiles(directory, { source: contents });
  return { source: join(directory, 'source'), target: join(directory, 'target') };
}

test('copyFile ends at EOF when the source shrinks', () => {
  const { source, target } = createPaths('x'.repeat(2 ** 20));
  hooks.beforeRead = () => fs.writeFileSync(source, 'ok');
  copyFile(source, target);
  expect(readText(target)).toBe('ok');
});

test('copyFile ends at the initial size when the source keeps growing', () => {
  const { source, target } = createPaths('start');
  hooks.beforeRead = () => fs.appendFileSync(source, 'more');
  copyFile(source, target);
  expect(readText(target)).toBe('start');
});

test('copyFile keeps the size, content and mode of a sparse file', () => {
  const { source, target } = createPaths('data');
  fs.truncateSync(source, 2 ** 21);
  fs.chmodSync(source, 0o751);
  copyFile(source, target);
  expect(fs.readFileSync(target).equals(fs.readFileSync(source))).toBe(true);
  expect(fs.statSync(target).mode & 0o777).toBe(0o751);
});

test('copyFile rejects a FIFO without blocking', () => {
  const { target } = createPaths('');
  execFileSync('mkfifo', [`${target}.fifo`]);
  expect(() => copyFile(`${target}.fifo`, target)).toThrow('is not a regular file');
});

test('copyTree copies symlinks verbatim and applies the filter', () => {
  const root = scratchDir();
  writeFiles(root, { 'source/nested/file': 'text', 'source/skipped/file': 'text' });
  fs.symlinkSync('nested/file', join(root, 'source/link'));
  copyTree(join(root, 'source'), join(root, 'new/target'), { filter: (path) => !path.endsWith('skipped') });
  expect(fs.readdirSync(join(root, 'new/target')).sort()).toEqual(['link', 'nested']);
  expect(fs.readlinkSync(join(root, 'new/target/link'))).toBe('nested/file');
  expect(readText(root, 'new/target/link')).toBe('text');
});
