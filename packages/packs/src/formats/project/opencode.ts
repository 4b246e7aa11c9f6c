import { dirname, join, resolve } from 'node:path';
import { PROJECT_CONFIGS } from '@agentworkforce/harness-kit/internal/opencode/settings';
import { listFiles, toOptionalString, toTable } from '@agentworkforce/harness-kit/internal/settings/settings-file';
import { globSync } from 'tinyglobby';
import { INTERNAL_AGENTS, readOpencodeServer } from '../read/opencode.js';
import { readPrompt } from '../read/syntax.js';
import { toOpencodeFields } from '../write/opencode.js';
import { listServers, readJsonFiles, readPromptFiles } from './files.js';
import type { Definition, ProjectFormat } from './project-format.js';

export const opencodeProject: ProjectFormat = {
  harness: 'opencode',
  readers: {
    instructions: (directory) =>
      readJsonFiles(directory, PROJECT_CONFIGS)
        .flatMap(({ data }) => [data.instructions ?? []].flat().map(String))
        .flatMap((pattern) =>
          /^(https?:|~|\/|\.\.)/.test(pattern)
            ? pattern
            : globSync(pattern, {
                cwd: directory,
                absolute: true,
                dot: true,
                followSymbolicLinks: false,
                ignore: ['**/node_modules', '.git'],
              }).sort(),
        )
        .map((path) => ({ kind: 'instructionFile', path })),
    commands: (directory) => readPrompts(directory, 'command', 'template'),
    agents: (directory) =>
      readPrompts(directory, 'agent', 'prompt').filter(
        ({ name, fields }) => !INTERNAL_AGENTS.includes(name) && fields.disable !== true,
      ),
    hooks: (directory) => [
      ...['plugin', 'plugins']
        .flatMap((name) =>
          ['.js', '.ts'].flatMap((extension) => listFiles(join(directory, '.opencode', name), extension)),
        )
        .map((path): Definition => ({ kind: 'plugin', path, specifier: path })),
      ...readJsonFiles(directory, PROJECT_CONFIGS).flatMap(({ path, data }) =>
        [data.plugin ?? []].flat().map((entry): Definition => {
          const written = String([entry].flat()[0]);
          return {
            kind: 'plugin',
            path,
            specifier: written.startsWith('.') ? resolve(dirname(path), written) : written,
          };
        }),
      ),
    ],
    mcpServers: (directory) => listServers(readJsonFiles(directory, PROJECT_CONFIGS), 'mcp'),
  },
  readServer: readOpencodeServer,
  convertAgent: (agent) => JSON.parse(JSON.stringify({ ...toOpencodeFields(agent), mode: 'subagent' })),
  hasCommands: true,
  takesOwnHooks: false,
};

/** The Markdown files come first, because they take precedence over a config's entry of the same name. */
function readPrompts(
  directory: string,
  kind: 'command' | 'agent',
  bodyKey: string,
): Extract<Definition, { body: string }>[] {
  const inConfigs = readJsonFiles(directory, PROJECT_CONFIGS).flatMap(({ path, data }) =>
    Object.entries(toTable(data[kind])).map(([name, entry]) => {
      const { [bodyKey]: text, ...fields } = toTable(entry);
      const body = (toOptionalString(text) ?? '').replace(
        /\{file:([^}]+)\}/g,
        (reference, file: string) => readPrompt(resolve(dirname(path), file), [directory]) ?? reference,
      );
      return { kind, path, name, fields, body };
    }),
  );
  const inFiles = [kind, `${kind}s`].flatMap((name) => readPromptFiles(join(directory, '.opencode', name), kind));
  return [
    ...inFiles.map((file) => ({
      ...file,
      fields: { ...inConfigs.find(({ name }) => name === file.name)?.fields, ...file.fields },
    })),
    ...inConfigs,
  ];
}
