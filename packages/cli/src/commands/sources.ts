import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Config,
  editConfig,
  expandPath,
  findLocations,
  type Locations,
  layerFolders,
  readConfig,
  WorkforceError,
} from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { printDiagnostics, printJson } from '../output.js';
import { printTable } from '../table.js';

interface Flags {
  json?: boolean;
}

export function define(command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('list the layers, highest first')
    .option('--json', 'print JSON')
    .action(listSources);
  command
    .command('add <dir>')
    .description('read personas from a directory, without copying them')
    .option('--position <n>', 'insert it as dir:n; the default is after the other added directories')
    .option('--json', 'print JSON')
    .action(addSource);
  command
    .command('remove <dir>')
    .description('remove a source directory, given as a path, dir:n or n')
    .option('--json', 'print JSON')
    .action(removeSource);
}

function listSources(flags: Flags): void {
  const { locations, config } = loadConfig();
  const { path: configPath, personaDirs, defaultCreateTarget } = config;
  const directories = layerFolders(locations, config).map(({ source, dir }) => ({
    config: String(personaDirs.indexOf(dir) + 1 || '-'),
    source,
    exists: existsSync(dir) ? 'yes' : 'no',
    dir,
  }));
  const sources = [...directories, { config: '-', source: 'library', exists: 'yes', dir: '(built in)' }].map(
    (row, index) => ({ cascade: String(index + 1), ...row }),
  );
  printDiagnostics(config.warnings);
  if (flags.json) return void printJson({ configPath, personaDirs, defaultCreateTarget, sources });
  printTable(
    ['SOURCE', 'EXISTS', 'DIRECTORY'],
    sources.map(({ source, exists, dir }) => [source, exists, dir]),
  );
}

function addSource(operand: string, flags: Flags & { position?: string }): void {
  const { locations, config } = loadConfig();
  const dir = expandPath(operand, locations.cwd, locations.userHome);
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory())
    throw new WorkforceError('no-folder', `${dir} is not a directory`);
  if (existsSync(join(dir, 'package.json')) && existsSync(join(dir, 'personas'))) {
    throw new WorkforceError('no-folder', `${operand} is a pack, not a persona directory`, {
      hint: `Add its personas with: agentworkforce sources add ${join(operand, 'personas')}`,
    });
  }
  const maxPosition = config.personaDirs.length + 1;
  const position = Number(flags.position ?? maxPosition);
  if (!Number.isInteger(position) || position < 1 || position > maxPosition)
    throw new WorkforceError('usage', `--position must be from 1 to ${maxPosition}`);
  if (!config.personaDirs.includes(dir)) editConfig(config, ['personaDirs', position - 1], dir, { insert: true });
  else if (flags.position)
    throw new WorkforceError('already-added', `${dir} is already a source`, { hint: 'To move it, remove it first.' });
  listSources(flags);
}

function removeSource(operand: string, flags: Flags): void {
  const { locations, config } = loadConfig();
  const position = /^(?:dir:)?(\d+)$/.exec(operand)?.[1];
  const index = position
    ? Number(position) - 1
    : config.personaDirs.indexOf(expandPath(operand, locations.cwd, locations.userHome));
  if (!config.personaDirs[index]) {
    throw new WorkforceError('unknown-source', `${operand} is not an added directory`, {
      hint: 'Only the dir:n rows of "agentworkforce sources list" can be removed.',
    });
  }
  editConfig(config, ['personaDirs', index], undefined);
  listSources(flags);
}

function loadConfig(): { locations: Locations; config: Config } {
  const locations = findLocations(process.cwd(), process.env);
  return { locations, config: readConfig(locations) };
}
