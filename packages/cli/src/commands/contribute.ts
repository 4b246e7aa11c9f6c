import { type ContributeOptions, contributeEdits } from '@agentworkforce/packs';
import type { Command } from 'commander';
import { count, print, printable, printJson, say } from '../output.js';

export function define(command: Command): void {
  command
    .argument('<id>', 'an installed persona that you edited')
    .option('--dry-run', 'print the edits as a patch without opening a pull request')
    .option('--repo <owner/name>', 'the repository on GitHub; the default is the pack repository')
    .option('--title <text>', "the pull request's title")
    .option('--user', 'read the persona from the user layer')
    .option('--json', 'print JSON')
    .action(async (id: string, { json, ...options }: ContributeOptions & { json?: boolean }) => {
      const result = await contributeEdits(id, options);
      if (json) return printJson(result);
      const { pack, repository, files, patch, url } = result;
      say(`${count(files.length, 'edited file')} of ${pack}${repository ? `, for ${repository}` : ''}`);
      const text = url ?? patch;
      print(process.stdout.isTTY ? printable(text) : text);
    });
}
