import type { Adapter } from '../adapter.js';
import { createApprovalReader } from './approvals.js';
import { readClaudeEvent } from './events.js';
import { readClaudeLogs } from './logs.js';
import { planClaudeProbe } from './managed.js';
import { planClaude } from './plan.js';
import { getConfigDirectory, readClaudeModel, readClaudeProjectSettings, readClaudeUserSettings } from './settings.js';

const INSTRUCTION_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

export const claude: Adapter = {
  title: 'Claude Code',
  npmPackage: '@anthropic-ai/claude-code',
  configPatterns: ['CLAUDE.md', 'CLAUDE.local.md', '.claude', '.mcp.json', 'AGENTS.md'],
  configDirectories: ['.claude'],
  activePatterns: ['**/.claude/settings*.json', '**/.claude/worktrees'],
  instructionLayout: { files: INSTRUCTION_FILES, ruleDirectories: ['.claude/rules'] },
  ancestorInstructions: INSTRUCTION_FILES,
  componentPaths: {
    skills: ['.claude/skills'],
    commands: ['.claude/commands'],
    agents: ['.claude/agents'],
    mcpServers: ['.mcp.json'],
  },
  readProjectSettings: readClaudeProjectSettings,
  readUserSettings: readClaudeUserSettings,
  readUserModel: readClaudeModel,
  sidecar: 'claudeMd',
  settings: ['maxOutputTokens'],
  flags: {
    replacing:
      /^--(settings|append-system-prompt(-file)?|bare|safe-mode|bg|background|cloud|desktop|teleport|environment)(=|$)/,
    leaving: /^(-w|--(worktree|tmux)(=|$)|(agents|attach|respawn|ultrareview|remote-control)$)/,
    loosening:
      /^--(setting-sources|permission-mode|(allow-)?dangerously-skip-permissions|permission-prompt-tool|add-dir|tools|allowedTools|allowed-tools|agents?)(=|$)/,
  },
  plan: planClaude,
  planHookProbe: (env) => planClaudeProbe(getConfigDirectory(env)),
  createApprovalReader,
  readEvent: readClaudeEvent,
  readLogs: readClaudeLogs,
  finishEnv: (env) => {
    // Either one turns off every hook.
    delete env.CLAUDE_CODE_SIMPLE;
    delete env.CLAUDE_CODE_SAFE_MODE;
  },
};
