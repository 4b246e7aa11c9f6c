import { writeJournal } from '../journal.js';
import { isInside, realPath } from '../paths.js';
import type { ToolCall } from './actions.js';
import { decideCall, type Verdict } from './decide.js';
import type { Policy } from './policy.js';

/** The strictest verdict on what one call of the harness amounts to, with the part that caused it. */
export function decideCalls(calls: ToolCall[], policy: Policy): (Verdict & { call: ToolCall }) | undefined {
  const verdicts = calls.flatMap((call) => {
    const verdict = decideCall(call, policy);
    return verdict ? { ...verdict, call } : [];
  });
  return verdicts.find(({ decision }) => decision === 'deny') ?? verdicts[0];
}

/** The refusal for every call of a conversation that the user has moved to a directory outside the sandbox. */
export function checkSessionDirectory(directory: string, { sandboxed, workRoot }: Policy): string | undefined {
  if (!sandboxed || isInside(realPath(workRoot), realPath(directory))) return undefined;
  return `Blocked: this conversation has moved to ${directory}, which is outside the sandbox. Ask the user to move it back to ${workRoot}.`;
}

export function recordDenial(journal: string, callId: string, { tool, subject }: ToolCall): void {
  writeJournal(journal, { denial: { callId, tool, input: subject } });
}
