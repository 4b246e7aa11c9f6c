// The command hook that applies a launch's policy and runs the persona's hooks. Arguments: the policy's file and the journal.
import { readFileSync, rmSync } from 'node:fs';
import { HOOK_DIALECTS } from './hook-dialect.js';
import type { CommandHookInput, HookDialect } from './hook-protocol.js';
import { recordDenial } from './permissions/enforce.js';
import type { Policy } from './permissions/policy.js';
import {
  handleAfterTool,
  handleBeforeTool,
  handleSessionStart,
  handleStop,
  type ToolEvent,
} from './persona-hooks/events.js';
import { getInstructionStatePath } from './project/scoped-instructions.js';

const [policyFile = '', journal = ''] = process.argv.slice(2);
const policy: Policy = JSON.parse(readFileSync(policyFile, 'utf8'));
const input: CommandHookInput = JSON.parse(readFileSync(0, 'utf8'));
const hookContext = { policy, journal, conversationId: input.agent_id ?? input.session_id };

function writeOutput(fields: object, context = ''): void {
  const output = { ...fields, ...(context && { additionalContext: context }) };
  if (Object.keys(output).length === 0) return;
  process.stdout.write(JSON.stringify({ hookSpecificOutput: { hookEventName: input.hook_event_name, ...output } }));
}

function block(reason: string): void {
  process.stderr.write(reason);
  process.exitCode = 2;
}

function toToolEvent(dialect: HookDialect): ToolEvent {
  const calls = dialect.toCalls(input, policy).map((call) => ({ ...call, cwd: input.cwd }));
  return { calls, input: input.tool_input ?? {}, response: input.tool_response };
}

async function checkCall(dialect: HookDialect): Promise<void> {
  const sessionRefusal = dialect.checkSession?.(input, policy);
  if (sessionRefusal) return block(sessionRefusal);
  const { verdict, context } = await handleBeforeTool(toToolEvent(dialect), hookContext);
  if (!verdict) return writeOutput({}, context);
  const isAsk = verdict.decision === 'ask';
  const prompt = isAsk ? dialect.formatPrompt(verdict.call, verdict.reason, input, policy) : undefined;
  if (prompt) return writeOutput(prompt, context);
  const reason = isAsk ? `Blocked: this harness cannot prompt for this call. ${verdict.reason}` : verdict.reason;
  recordDenial(journal, input.tool_use_id, verdict.call);
  if (dialect.formatDenial) writeOutput(dialect.formatDenial(reason));
  else block(reason);
}

async function handleEvent(): Promise<void> {
  if (input.hook_event_name === 'Stop') {
    const reason = await handleStop(input.last_assistant_message ?? '', hookContext);
    return reason ? block(reason) : undefined;
  }
  if (input.hook_event_name === 'SessionStart') {
    rmSync(getInstructionStatePath(input.session_id, policy), { force: true });
    return writeOutput({}, await handleSessionStart(input.source ?? 'startup', hookContext));
  }
  const dialect = HOOK_DIALECTS[policy.harness];
  if (!dialect) throw new Error(`${policy.harness} has no command hooks for tool calls`);
  if (input.hook_event_name === 'PreToolUse') return checkCall(dialect);
  writeOutput({}, await handleAfterTool(toToolEvent(dialect), hookContext));
}

void handleEvent();
