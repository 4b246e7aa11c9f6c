import { coversTool, EDIT_TOOLS } from '@agentworkforce/workload-router';
import type { HookDialect } from '../hook-protocol.js';
import { checkSessionDirectory } from '../permissions/enforce.js';
import { asksForEveryEdit, markForApproval, marksCommands } from './approval.js';
import { codexCalls } from './tool-calls.js';

/** A refusal is exit status 2: the user's shell may print something first, and Codex ignores output that is not JSON. */
export const codexDialect: HookDialect = {
  toCalls: ({ tool_name: name, tool_input: input }, policy) => codexCalls(name, input ?? {}, policy),
  checkSession: ({ cwd }, policy) => checkSessionDirectory(cwd, policy),
  formatPrompt({ tool, subject }, _, { permission_mode: mode }, policy) {
    if (mode === 'bypassPermissions') return undefined;
    if (tool === 'Bash' && marksCommands(policy))
      return { permissionDecision: 'allow', updatedInput: { command: markForApproval(subject) } };
    // The launch's profile makes Codex prompt for these tools.
    const isPrompted =
      (tool.startsWith('mcp__') && policy.ask.some((rule) => coversTool(rule, tool))) ||
      (EDIT_TOOLS.includes(tool) && asksForEveryEdit(policy));
    return isPrompted ? {} : undefined;
  },
};
