import { join } from 'node:path';
import { PROJECT_SETTINGS } from '@agentworkforce/harness-kit/internal/claude/settings';
import { readClaudeServer } from '../read/claude.js';
import { toClaudeFields } from '../write/claude.js';
import { listHookTables, listServers, readJsonFiles, readPromptFiles } from './files.js';
import type { ProjectFormat } from './project-format.js';

export const claudeProject: ProjectFormat = {
  harness: 'claude',
  readers: {
    commands: (directory) => readPromptFiles(join(directory, '.claude/commands'), 'command'),
    // Claude Code skips an agent file without a description.
    agents: (directory) =>
      readPromptFiles(join(directory, '.claude/agents'), 'agent').filter(({ fields }) => fields.description),
    hooks(directory) {
      const files = readJsonFiles(directory, PROJECT_SETTINGS);
      const areDisabled = files.findLast(({ data }) => 'disableAllHooks' in data)?.data.disableAllHooks === true;
      return areDisabled ? [] : listHookTables(files);
    },
    mcpServers(directory) {
      const disabled = readJsonFiles(directory, PROJECT_SETTINGS).flatMap(({ data }) => data.disabledMcpjsonServers);
      return listServers(readJsonFiles(directory, ['.mcp.json']), 'mcpServers').filter(
        ({ name }) => !disabled.includes(name),
      );
    },
  },
  readServer: readClaudeServer,
  convertAgent: toClaudeFields,
  hasCommands: true,
  takesOwnHooks: true,
};
