import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EDIT_TOOLS, type HookEvent, parseRule, type ToolHook } from '@agentworkforce/workload-router';
import { writeJournal } from '../journal.js';
import { actionsOf, type ToolCall } from '../permissions/actions.js';
import type { Verdict } from '../permissions/decide.js';
import { decideCalls } from '../permissions/enforce.js';
import { findRestriction } from '../permissions/match.js';
import type { Policy } from '../permissions/policy.js';
import { loadScopedInstructions } from '../project/scoped-instructions.js';
import { readTextIfPresent } from '../text-files.js';
import { type HookResult, runHookCommand } from './run-command.js';

/** A `stop` hook that never passes must not keep a run going for ever. */
const MAX_CONTINUATIONS = 8;
/** The file in the state directory that exists while `stop` hooks keep the agent going. */
export const CONTINUATION_COUNTER = 'continuations';
/** How long a blocked session start holds the harness, while the launcher reads the journal and stops it. */
const ABORT_TIMEOUT_MS = 30_000;
const EVENT_NAMES: Record<HookEvent, string> = {
  sessionStart: 'SessionStart',
  beforeTool: 'PreToolUse',
  afterTool: 'PostToolUse',
  stop: 'Stop',
};

export interface HookContext {
  policy: Policy;
  journal: string;
  conversationId: string;
}

/** One call of a harness's tool. */
export interface ToolEvent {
  calls: ToolCall[];
  /** The harness's own arguments. */
  input: Record<string, unknown>;
  response?: unknown;
}

/** Applies the rules, then the `beforeTool` hooks. `context` is text for the model. */
export async function handleBeforeTool(
  event: ToolEvent,
  hookContext: HookContext,
): Promise<{ verdict?: Verdict & { call: ToolCall }; context: string }> {
  const { policy, conversationId } = hookContext;
  let verdict = decideCalls(event.calls, policy);
  if (verdict?.decision === 'deny') return { verdict, context: '' };
  const results = await runToolHooks('beforeTool', event, hookContext);
  for (const { status, text, call } of results) {
    if (status === 'ask' && policy.canPrompt) verdict ??= { decision: 'ask', reason: text, call };
    else if (status !== 'passed' && status !== 'failed')
      return { verdict: { decision: 'deny', reason: `Blocked by a hook: ${text}`, call }, context: '' };
  }
  const instructions = loadScopedInstructions(event.calls, conversationId, policy);
  return { verdict, context: [instructions, joinTexts(results, ['passed'])].filter(Boolean).join('\n\n') };
}

/** Resolves to the feedback for the model. */
export async function handleAfterTool(event: ToolEvent, hookContext: HookContext): Promise<string> {
  return joinTexts(await runToolHooks('afterTool', event, hookContext), ['passed', 'blocked']);
}

/** Resolves to the context for the model. A hook that blocks ends the launch. */
export async function handleSessionStart(source: string, hookContext: HookContext): Promise<string> {
  const results = await runHooks('sessionStart', hookContext.policy.hooks.sessionStart ?? [], { source }, hookContext);
  const abortReason = joinTexts(results, ['blocked']);
  if (abortReason) {
    writeJournal(hookContext.journal, { abortReason });
    await sleep(ABORT_TIMEOUT_MS);
  }
  return joinTexts(results, ['passed']);
}

/** Resolves to the reason for which the agent must continue, or to `''`. */
export async function handleStop(lastMessage: string, hookContext: HookContext): Promise<string> {
  const { policy, journal } = hookContext;
  const counterPath = join(policy.stateDirectory, CONTINUATION_COUNTER);
  const continuationCount = Number(readTextIfPresent(counterPath) ?? 0);
  const input = { stop_hook_active: continuationCount > 0, last_assistant_message: lastMessage };
  const reason = joinTexts(await runHooks('stop', policy.hooks.stop ?? [], input, hookContext), ['blocked']);
  if (reason && continuationCount < MAX_CONTINUATIONS) {
    mkdirSync(policy.stateDirectory, { recursive: true });
    writeFileSync(counterPath, String(continuationCount + 1));
    return reason;
  }
  rmSync(counterPath, { force: true });
  if (reason)
    writeJournal(journal, { warning: `hooks.stop still blocks after ${MAX_CONTINUATIONS} continuations: ${reason}` });
  return '';
}

async function runToolHooks(
  event: 'beforeTool' | 'afterTool',
  { calls, input, response }: ToolEvent,
  hookContext: HookContext,
): Promise<(HookResult & { call: ToolCall })[]> {
  const { policy } = hookContext;
  const runs = calls.map(async (call) => {
    const hooks = (policy.hooks[event] ?? []).filter((hook) => matchesHook(hook, call, policy));
    const fields = {
      cwd: call.cwd,
      tool_name: call.tool,
      tool_input: toToolInput(call, input),
      tool_response: response,
    };
    return (await runHooks(event, hooks, fields, hookContext)).map((result) => ({ ...result, call }));
  });
  return (await Promise.all(runs)).flat();
}

/** A rule with no subject names the tool that is called, and not what a shell command does with files. */
function matchesHook({ tools }: ToolHook, call: ToolCall, policy: Policy): boolean {
  if (!tools) return true;
  const rules = tools.map(parseRule);
  const actions = actionsOf(call, policy);
  if (!actions) return rules.some(({ tool }) => tool === call.tool);
  const direct = actions.filter((action) => action.kind !== 'file' || action.by === 'tool');
  return rules.some((rule) => findRestriction([rule], call, rule.subject ? actions : direct, policy));
}

/** The arguments under the names that Claude Code gives them. */
function toToolInput({ tool, subject, cwd }: ToolCall, input: Record<string, unknown>): Record<string, unknown> {
  if (tool.startsWith('mcp__')) return input;
  const entries = Object.entries(input).map(([key, value]) => [
    key.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    value,
  ]);
  const isFileTool = tool === 'Read' || EDIT_TOOLS.includes(tool);
  return { ...Object.fromEntries(entries), ...(isFileTool && { file_path: resolve(cwd, subject) }) };
}

async function runHooks(
  event: HookEvent,
  hooks: ToolHook[],
  fields: object,
  { policy, journal, conversationId }: HookContext,
): Promise<HookResult[]> {
  const input = { hook_event_name: EVENT_NAMES[event], session_id: conversationId, cwd: policy.workRoot, ...fields };
  const results = await Promise.all(hooks.map((hook) => runHookCommand(hook, input, policy.workRoot)));
  for (const { status, text } of results) {
    if (status === 'failed' || status === 'unfinished') writeJournal(journal, { warning: `hooks.${event}: ${text}` });
  }
  return results;
}

function joinTexts(results: HookResult[], statuses: HookResult['status'][]): string {
  return results.flatMap(({ status, text }) => (text && statuses.includes(status) ? text : [])).join('\n\n');
}
