import { join, relative } from 'node:path';
import { isFile } from '@agentworkforce/harness-kit/internal/paths';
import { listMarkdownFiles } from '@agentworkforce/harness-kit/internal/project/instruction-files';
import { readJsonSettings, type Table, toTable } from '@agentworkforce/harness-kit/internal/settings/settings-file';
import { Fields } from '../read/fields.js';
import { readMarkdown } from '../read/syntax.js';
import type { Definition } from './project-format.js';

export interface ConfigFile {
  path: string;
  data: Table;
}

export function readJsonFiles(directory: string, names: string[]): ConfigFile[] {
  return names
    .map((name) => join(directory, name))
    .filter(isFile)
    .map((path) => ({ path, data: readJsonSettings(path) ?? {} }));
}

/** Each Markdown file below `directory`, named by its path. */
export function readPromptFiles(directory: string, kind: 'command' | 'agent'): Extract<Definition, { body: string }>[] {
  return listMarkdownFiles(directory)
    .filter((path) => !/\/README\.md$/i.test(path))
    .map((path) => {
      const { data: fields = {}, body } = readMarkdown(path);
      const name =
        kind === 'agent' && typeof fields.name === 'string'
          ? fields.name
          : relative(directory, path).slice(0, -'.md'.length);
      return { kind, path, name, fields, body };
    });
}

export function listHookTables(files: ConfigFile[]): Definition[] {
  return files
    .map(({ path, data }) => ({ kind: 'hooks' as const, path, table: toTable(data.hooks) }))
    .filter(({ table }) => Object.keys(table).length > 0);
}

export function listServers(files: ConfigFile[], key: string): Extract<Definition, { kind: 'server' }>[] {
  return files.flatMap(({ path, data }) =>
    new Fields(toTable(data[key]), key)
      .tables()
      .filter(([, fields]) => fields.flag('enabled') !== false)
      .map(([name, fields]) => ({ kind: 'server' as const, path, name, fields })),
  );
}
