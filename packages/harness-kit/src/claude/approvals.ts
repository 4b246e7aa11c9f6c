import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isRuleSyntax } from '@agentworkforce/workload-router';
import { parseJsonLine } from '../journal.js';
import type { ApprovalEndpoint, ApprovalReader } from '../plan.js';
import { readTextIfPresent } from '../text-files.js';

const LOCAL_SETTINGS = '.claude/settings.local.json';

interface HookInput {
  hook_event_name?: string;
  tool_name?: string;
  tool_input?: unknown;
  permission_suggestions?: {
    type: string;
    behavior?: string;
    destination?: string;
    rules?: { toolName: string; ruleContent?: string }[];
  }[];
}

/** The hooks that report a prompt and the call that follows it. */
export function planApprovalHooks({ url, token }: ApprovalEndpoint): Record<string, object[]> {
  const group = [{ hooks: [{ type: 'http', url, headers: { Authorization: `Bearer ${token}` } }] }];
  return { PermissionRequest: group, PostToolUse: group, PostToolUseFailure: group };
}

/**
 * Claude Code writes an approved rule to a file in one of `directories`, which the agent can write too. So a rule counts only if
 * Claude Code offered it in a prompt, the file lacked it then, and the file has it once the prompted call has run.
 */
export function createApprovalReader(directories: string[]): ApprovalReader {
  const offersByCall = new Map<string, string[]>();
  const paths = directories.map((directory) => join(directory, LOCAL_SETTINGS));
  const readApprovals = (hookInput: unknown): string[] => {
    const { hook_event_name: event, tool_name, tool_input, permission_suggestions = [] } = hookInput as HookInput;
    const callKey = JSON.stringify([tool_name, tool_input]);
    if (event === 'PermissionRequest') {
      const storedRules = paths.flatMap(readAllowRules);
      const offered = permission_suggestions
        .filter(
          ({ type, behavior, destination }) =>
            type === 'addRules' && behavior === 'allow' && destination === 'localSettings',
        )
        .flatMap(({ rules = [] }) => rules)
        .map(({ toolName, ruleContent }) => (ruleContent ? `${toolName}(${ruleContent})` : toolName));
      offersByCall.set(
        callKey,
        offered.filter((rule) => isRuleSyntax(rule) && !storedRules.includes(rule)),
      );
      return [];
    }
    const offered = offersByCall.get(callKey);
    if (!offered) return [];
    offersByCall.delete(callKey);
    const storedRules = paths.flatMap(readAllowRules);
    return offered.filter((rule) => storedRules.includes(rule));
  };
  const removeStoredRules = (rules: string[]): void => {
    const hasOnlyRules = (path: string): boolean => {
      const { permissions: { allow, ...others } = {}, ...rest } = readSettings(path) ?? {};
      return (
        allow !== undefined &&
        Object.keys({ ...others, ...rest }).length === 0 &&
        readAllowRules(path).every((rule) => rules.includes(rule))
      );
    };
    for (const path of paths) if (hasOnlyRules(path)) rmSync(path);
  };
  return { readApprovals, removeStoredRules };
}

function readSettings(path: string): { permissions?: { allow?: unknown } } | undefined {
  return parseJsonLine(readTextIfPresent(path) ?? '');
}

/** Claude Code escapes the parentheses inside a stored rule. */
function readAllowRules(path: string): string[] {
  const allow = readSettings(path)?.permissions?.allow;
  return Array.isArray(allow) ? allow.map((rule) => String(rule).replace(/\\([\\()])/g, '$1')) : [];
}
