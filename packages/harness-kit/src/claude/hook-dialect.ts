import type { HookDialect } from '../hook-protocol.js';
import { claudeCall } from './tool-calls.js';

export const claudeDialect: HookDialect = {
  toCalls: ({ tool_name: name, tool_input: input = {} }) => [claudeCall(name, input)],
  formatDenial: (reason) => ({ permissionDecision: 'deny', permissionDecisionReason: reason }),
  formatPrompt: (_, reason) => ({ permissionDecision: 'ask', permissionDecisionReason: reason }),
};
