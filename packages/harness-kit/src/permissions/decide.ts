import { existsSync } from 'node:fs';
import { EDIT_TOOLS, READ_TOOLS, type Rule } from '@agentworkforce/workload-router';
import { isInside, realPath } from '../paths.js';
import { type Action, actionsOf, type ToolCall } from './actions.js';
import { findExecutableConfig } from './executable-config.js';
import { findRestriction, matchesAction } from './match.js';
import { bansTool, blocksCalls, isCheckedByHook, type Policy, type PolicyRule } from './policy.js';

export interface Verdict {
  /** `ask` requires the harness to prompt the user. */
  decision: 'deny' | 'ask';
  reason: string;
}

const CONTINUE_WITHOUT = 'and nobody is here to give it. Go on without it, and say so.';

/** undefined when the policy has nothing against the call. */
export function decideCall(call: ToolCall, policy: Policy): Verdict | undefined {
  const actions = actionsOf(call, policy);
  if (!actions) {
    const isChecked = blocksCalls(policy) || (policy.refusesAsks && policy.mode !== 'bypassPermissions');
    const reason = "Blocked: this command could not be parsed, so the persona's rules cannot be checked.";
    return isChecked ? { decision: 'deny', reason } : undefined;
  }
  const refusal = findRefusal(call, actions, policy);
  if (refusal) return { decision: 'deny', reason: refusal };
  const cause = findApprovalCause(call, actions, policy);
  if (cause && policy.canPrompt) return { decision: 'ask', reason: `Approval is required by ${cause}.` };
  if (cause) return { decision: 'deny', reason: `Blocked: ${cause} requires the user's approval, ${CONTINUE_WITHOUT}` };
  if (policy.refusesAsks && !actions.every((action) => runsUnasked(action, policy))) {
    return { decision: 'deny', reason: `Blocked: this needs the user's approval, ${CONTINUE_WITHOUT}` };
  }
  return undefined;
}

function findRefusal(call: ToolCall, actions: Action[], policy: Policy): string | undefined {
  const denied = findRestriction(policy.deny.filter(isCheckedByHook), call, actions, policy);
  if (denied) return `Blocked by ${formatRule(denied)}. Do not try to get around it.`;
  if (actions.some((action) => leavesSandbox(action, policy))) {
    return `Blocked: ${policy.offLimits} is outside this session's sandbox. Work in ${policy.workRoot}.`;
  }
  const { only } = policy;
  const isUnlisted = actions.length === 0 && bansTool(policy, call.tool);
  if (only && (isUnlisted || !actions.every((action) => isListed(action, only, policy)))) {
    return `Blocked: this persona may use only ${only.map((rule) => rule.text).join(', ') || 'its own words'}.`;
  }
  if (policy.mode === 'plan' && actions.some(changesProject(policy))) {
    return 'Blocked: this persona is in plan mode, and changes no files.';
  }
  return undefined;
}

function findApprovalCause(call: ToolCall, actions: Action[], policy: Policy): string | undefined {
  const asked = findRestriction(policy.ask.filter(isCheckedByHook), call, actions, policy);
  if (asked) return formatRule(asked);
  if (policy.mode === 'bypassPermissions' || allowsEveryCommand(policy)) return undefined;
  const path = findExecutableConfig(actions, policy);
  return path && `a change to ${path}, which can make a read-only command execute code`;
}

function formatRule({ text, source }: PolicyRule): string {
  return source ? `the rule ${text} in ${source}` : `the persona's rule ${text}`;
}

function allowsEveryCommand({ allow }: Policy): boolean {
  return allow.some((rule) => rule.tool === 'Bash' && !rule.subject);
}

function leavesSandbox(action: Action, { offLimits, workRoot, readable }: Policy): boolean {
  if (!offLimits || action.kind === 'other') return false;
  const isReal = (path: string): boolean =>
    isInside(offLimits, path) && !isInside(workRoot, path) && !isInside(readable, path);
  if (action.kind === 'file') return isReal(action.path) || isReal(realPath(action.path));
  const [program, ...args] = action.command.words;
  const words = program === 'echo' || program === 'printf' ? [] : [program ?? '', ...args];
  return words.some((word) => word.split(/[\s'"=:()]/).some((part) => part.startsWith('/') && isReal(part)));
}

function isListed(action: Action, only: Rule[], policy: Policy): boolean {
  if (only.some((rule) => matchesAction(rule, action, policy))) return true;
  if (action.kind === 'other') return false;
  const readRules = only.filter((rule) => READ_TOOLS.includes(rule.tool));
  if (action.kind === 'command') {
    if (action.effect !== 'reads') return false;
    return action.command.words[0] === 'cd' || (policy.readsByShell && readRules.length > 0);
  }
  if (READ_TOOLS.includes(action.tool) && isInside(policy.readable, action.path)) return true;
  if (action.by === 'tool') return false;
  if (only.some((rule) => rule.tool === 'Bash' && rule.subject === undefined)) return true;
  if (action.tool !== 'Read') return action.by === 'argument';
  const isScoped = policy.readsByShell && readRules.length > 0 && readRules.every((rule) => rule.subject);
  return !isScoped || !existsSync(action.path);
}

function changesProject({ workRoot }: Policy): (action: Action) => boolean {
  return (action) => action.kind === 'file' && EDIT_TOOLS.includes(action.tool) && isInside(workRoot, action.path);
}

function runsUnasked(action: Action, policy: Policy): boolean {
  if (policy.mode === 'bypassPermissions' || policy.allow.some((rule) => matchesAction(rule, action, policy)))
    return true;
  const acceptsEdits = policy.mode === 'acceptEdits' || policy.mode === 'auto';
  if (action.kind === 'other') return !/^(mcp__|WebFetch$|WebSearch$)/.test(action.tool);
  if (action.kind === 'command') return action.effect === 'reads' || (action.effect === 'edits' && acceptsEdits);
  if (READ_TOOLS.includes(action.tool) || action.by === 'argument') return true;
  if (action.by === 'redirect' && allowsEveryCommand(policy)) return true;
  return acceptsEdits && isInside(policy.workRoot, realPath(action.path));
}
