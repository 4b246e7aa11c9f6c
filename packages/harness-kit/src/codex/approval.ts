// Codex rejects a hook's "ask" decision, and reads `prompt` rules only from regular files in its own directories. So one
// constant rule prompts for a marker prefix, and the hook adds that prefix to a command that matches an ask rule.

import { coversAllCalls, type Policy } from '../permissions/policy.js';

export const APPROVAL_RULES_FILE = 'agentworkforce.rules';

const MARKER = ['env', 'APPROVAL_REQUIRED=1'];

export const APPROVAL_RULES: string = `# Written by agentworkforce. It matches only the commands that a persona's ask rules mark.
prefix_rule(pattern=${JSON.stringify(MARKER)}, decision="prompt", justification="an ask rule matches this command")
`;

/** Whether the launch needs the rule for the marker. */
export function marksCommands({ ask, canPrompt, hooks }: Policy): boolean {
  return canPrompt && (ask.length > 0 || Boolean(hooks.beforeTool?.length));
}

/** Codex prompts for an edit only when its sandbox is read-only, which this selects. */
export function asksForEveryEdit({ ask, canPrompt }: Policy): boolean {
  return canPrompt && ask.some((rule) => coversAllCalls(rule, 'Edit') || coversAllCalls(rule, 'Write'));
}

/** Codex applies its rules only to a line of plain words, so a quote is escaped with quotes and not with a backslash. */
export function markForApproval(command: string): string {
  return `${MARKER.join(' ')} bash -c '${command.replaceAll("'", `'"'"'`)}'`;
}
