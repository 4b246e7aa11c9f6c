import { matchesWildcards, WorkforceError } from '@agentworkforce/workload-router';
import { isTable, type Table } from '../settings/settings-file.js';

const MAX_RULES = 1000;

export type Action = 'allow' | 'ask' | 'deny';

/** One of OpenCode's permission rules. Of those that match a call, the last decides. */
export interface OpencodeRule {
  /** A tool, or a wildcard for tools. */
  key: string;
  pattern: string;
  action: Action;
  /** It comes from the older `tools` switches, where true offers a tool. */
  isSwitch?: boolean;
}

/** OpenCode's tools, their names in a persona's rules, and what a pattern for each is about. */
export const OPENCODE_KEYS: [key: string, tool: string, subject?: 'command' | 'path' | 'name'][] = [
  ['read', 'Read', 'path'],
  ['grep', 'Grep'],
  ['glob', 'Glob'],
  ['edit', 'Edit', 'path'],
  ['bash', 'Bash', 'command'],
  ['webfetch', 'WebFetch'],
  ['websearch', 'WebSearch'],
  ['task', 'Agent', 'name'],
  ['skill', 'Skill', 'name'],
  ['todowrite', 'TodoWrite'],
  ['question', 'AskUserQuestion'],
];

/** Other names for `edit`. OpenCode knows them under `tools`, and ignores them under `permission`. */
export const EDIT_ALIASES: string[] = ['write', 'patch', 'multiedit', 'apply_patch'];

/** The rules of a config or an agent, in OpenCode's order. */
export function rulesIn(data: Table): OpencodeRule[] {
  const switches = listEntries(data.tools, 'tools').map(([name, value]): OpencodeRule => {
    const flag = isTable(value) || Array.isArray(value) ? '' : String(value ?? false).toLowerCase();
    if (flag !== 'true' && flag !== 'false') throw createRuleError(`tools.${name} must be true or false`);
    const key = EDIT_ALIASES.includes(name) ? 'edit' : name;
    return { key, pattern: '*', action: flag === 'true' ? 'allow' : 'deny', isSwitch: true };
  });
  const permission = typeof data.permission === 'string' ? { '*': data.permission } : data.permission;
  const rules = listEntries(permission, 'permission').flatMap(([key, value]) =>
    listEntries(typeof value === 'string' ? { '*': value } : (value ?? ''), `permission.${key}`).map(
      ([pattern, action]): OpencodeRule => {
        if (action === 'allow' || action === 'ask' || action === 'deny') return { key, pattern, action };
        throw createRuleError(`permission.${key} must be allow, ask or deny`);
      },
    ),
  );
  if (switches.length + rules.length > MAX_RULES)
    throw createRuleError(`there are more than ${MAX_RULES} permission rules`);
  return [...switches, ...rules];
}

export function isCatchAll({ pattern }: OpencodeRule): boolean {
  return /^\*+$/.test(pattern);
}

/**
 * The rules for the MCP server that a persona's rules call `tool`: the last one for all of its tools, and the narrower
 * ones after it. OpenCode calls a server's tool `<server>_<tool>`.
 */
export function selectServerRules(
  rules: OpencodeRule[],
  tool: string,
): { base?: OpencodeRule; exceptions: { rule: string; action: Action }[] } {
  const prefix = `${tool.slice('mcp__'.length)}_`;
  const coversAll = ({ key }: OpencodeRule): boolean => matchesWildcards(key, `${prefix}\0`);
  const baseIndex = rules.findLastIndex((rule) => coversAll(rule) && (isCatchAll(rule) || rule.action !== 'allow'));
  const exceptions = rules.slice(baseIndex + 1).flatMap(({ key, action }) => {
    if (key.startsWith(prefix)) return { rule: `${tool}__${key.slice(prefix.length)}`, action };
    return /^\*./.test(key) && action !== 'allow' ? { rule: `${tool}__${key.replace(/^\*_/, '*')}`, action } : [];
  });
  return { base: rules[baseIndex], exceptions };
}

function listEntries(value: unknown, field: string): [string, unknown][] {
  if (isTable(value ?? {})) return Object.entries(value ?? {});
  throw createRuleError(`${field} must hold keys with values`);
}

function createRuleError(message: string): WorkforceError {
  return new WorkforceError('invalid-agent', message);
}
