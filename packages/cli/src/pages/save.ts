import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { print, printJson } from '../output.js';

export interface PageFlags {
  out?: string;
  json?: boolean;
}

export function addPageFlags(command: Command, defaultName: string): Command {
  return command
    .option('-o, --out <file>', `the file to write, or - for stdout; the default is ${defaultName}`)
    .option('--json', "print the file's path as JSON")
    .hook('preAction', () => {
      const { out, json } = command.opts<PageFlags>();
      if (out === '-' && json) command.error('error: --out - prints the page, so it cannot be used with --json');
    });
}

export function savePage(page: string, defaultName: string, { out, json }: PageFlags): void {
  if (out === '-') return void print(page);
  const path = resolve(out ?? defaultName);
  // Remove first: a repository could contain a symlink named `defaultName` that points to another file.
  if (out === undefined) rmSync(path, { force: true });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, page);
  if (json) printJson({ path });
  else print(path);
}
