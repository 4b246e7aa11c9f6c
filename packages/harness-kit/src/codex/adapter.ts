import type { Adapter } from '../adapter.js';
import { readCodexEvent } from './events.js';
import { planCodexProbe } from './hooks.js';
import { readCodexLogs } from './logs.js';
import { planCodex, SKILL_DIRECTORIES } from './plan.js';
import { readCodexModel, readCodexProjectSettings, readCodexUserSettings } from './settings.js';

export const codex: Adapter = {
  title: 'Codex',
  npmPackage: '@openai/codex',
  configPatterns: ['AGENTS.md', 'AGENTS.override.md', '.codex', '.agents'],
  configDirectories: ['.codex', '.agents'],
  activePatterns: ['**/.codex/*.toml', '**/.codex/hooks.json', '**/.codex/rules', '**/.codex/agents', '**/.codex/.env'],
  instructionLayout: { files: ['AGENTS.md', 'AGENTS.override.md'] },
  componentPaths: {
    skills: SKILL_DIRECTORIES,
    agents: ['.codex/agents'],
    hooks: ['.codex/hooks.json'],
  },
  readProjectSettings: readCodexProjectSettings,
  readUserSettings: readCodexUserSettings,
  readUserModel: readCodexModel,
  sidecar: 'agentsMd',
  settings: ['sandboxMode', 'approvalPolicy', 'workspaceWriteNetworkAccess', 'dangerouslyBypassApprovalsAndSandbox'],
  flags: {
    replacing:
      /^(-p|--(profile|remote|cloud|env|ignore-user-config|ignore-rules)(=|$)|(-c=?|--config=|--disable=)?\s*(features\s*=|(features\.)?(codex_)?hooks\s*([.=]|$)|developer_instructions\s*=))/,
    leaving: /^(--worktree(=|$)|(agents|app-server|exec-server|queue|remote-control)$)/,
    loosening:
      /^(-[saC]|--(sandbox|ask-for-approval|approve-for-me|dangerously-bypass-approvals-and-sandbox|dangerously-bypass-hook-trust|trust|yolo|search|cd|add-dir)(=|$)|(-c=?|--config=)?\s*(sandbox_\w+|approval\w+|web_search|default_permissions|permissions|projects)\s*[.=])/,
  },
  plan: planCodex,
  planHookProbe: planCodexProbe,
  readEvent: readCodexEvent,
  readLogs: readCodexLogs,
};
