import { dirname, join, resolve } from 'node:path';
import { readConfig } from '@agentworkforce/harness-kit/internal/codex/user-config';
import { listFiles, toOptionalString } from '@agentworkforce/harness-kit/internal/settings/settings-file';
import { readCodexServer } from '../read/codex.js';
import { Fields } from '../read/fields.js';
import { nameOfFile } from '../read/syntax.js';
import { type ConfigFile, listHookTables, listServers, readJsonFiles } from './files.js';
import type { Definition, ProjectFormat } from './project-format.js';

export const codexProject: ProjectFormat = {
  harness: 'codex',
  readers: {
    instructions: (directory) => readConfigs(directory).flatMap((config) => listInstructions(directory, config)),
    agents: (directory) =>
      listFiles(join(directory, '.codex/agents'), '.toml').map((path): Definition => {
        const role = new Fields(readConfig(path));
        const name = role.text('name') ?? nameOfFile(path);
        // A role's other settings could add servers or widen the sandbox.
        const fields = {
          description: role.text('description') ?? name,
          model: role.text('model'),
          model_reasoning_effort: role.text('model_reasoning_effort'),
        };
        return { kind: 'agent', path, name, fields, body: role.text('developer_instructions') ?? '' };
      }),
    hooks: (directory) =>
      listHookTables([...readJsonFiles(directory, ['.codex/hooks.json']), ...readConfigs(directory)]),
    mcpServers: (directory) =>
      listServers(readConfigs(directory), 'mcp_servers').map((server) => {
        server.fields.skip('disabled_tools');
        return { ...server, isLimited: 'enabled_tools' in server.fields.data };
      }),
  },
  readServer: readCodexServer,
  // Codex runs a subagent with its parent's tools and sandbox.
  convertAgent: ({ description, permissions: { only, deny } }) => (only || deny?.length ? undefined : { description }),
  hasCommands: false,
  takesOwnHooks: false,
};

function readConfigs(directory: string): ConfigFile[] {
  const path = join(directory, '.codex/config.toml');
  const data = readConfig(path);
  return data ? [{ path, data }] : [];
}

function listInstructions(directory: string, { path, data }: ConfigFile): Definition[] {
  const text = toOptionalString(data.developer_instructions);
  const baseFile = toOptionalString(data.model_instructions_file);
  const files = [
    ...(baseFile ? [resolve(dirname(path), baseFile)] : []),
    ...(new Fields(data).texts('project_doc_fallback_filenames') ?? []).map((name) => join(directory, name)),
  ];
  return [
    ...(text ? [{ kind: 'instructionText' as const, path, text }] : []),
    ...files.map((file) => ({ kind: 'instructionFile' as const, path: file })),
  ];
}
