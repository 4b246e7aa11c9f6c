import { EDIT_TOOLS, matchesWildcards, READ_TOOLS, type Rule } from '@agentworkforce/workload-router';
import { READING_GIT_COMMANDS, READING_PROGRAMS } from '../permissions/commands.js';
import { bansTool, type Policy, type PolicyRule } from '../permissions/policy.js';
import { OPENCODE_TOOLS } from './tool-calls.js';

type Answer = 'allow' | 'ask' | 'deny';
type Patterns = Record<string, Answer>;
/** OpenCode's own rules. The last match wins, so the order of keys matters. */
export type PermissionTable = Record<string, Answer | Patterns>;
export type PermissionSetting = PermissionTable | Answer | undefined;

/** A command that does nothing and always prompts. "Always" cannot approve it, since that ignores the assignment. */
export const APPROVAL_MARKER = 'APPROVAL_REQUIRED=1 true';

/**
 * The persona's rules as OpenCode's, laid over the user's. They make OpenCode ask, and take banned tools out of the
 * model's sight; the plugin's check is what keeps a deny. The user's own asks and denies still hold.
 */
export function layPermissions(user: PermissionTable, policy: Policy): PermissionTable {
  const table: PermissionTable = { ...user };
  for (const [key, own] of Object.entries(ownRules(policy))) {
    const theirs = listRules(user, key);
    const firstRestriction = theirs.findIndex(([, answer]) => answer !== 'allow');
    const kept = firstRestriction < 0 ? [] : theirs.slice(firstRestriction);
    // The user's allowed directories are theirs to choose. An allowed command is the persona's choice.
    const rules = own === 'deny' ? [] : key === 'external_directory' ? theirs : kept;
    setRules(table, key, [...Object.entries(patternsOf(own)), ...rules]);
  }
  setRules(table, 'external_directory', [...listRules(table, 'external_directory'), [`${policy.readable}/*`, 'allow']]);
  if (!policy.canPrompt) return table;
  for (const [key, pattern] of listAskPatterns(policy)) {
    const rules = listRules(table, key);
    // An ask must not turn one of the denies before it into a prompt.
    const denies = rules.filter(([each, answer]) => answer === 'deny' && findAnswer(table, key, each) === 'deny');
    if (findAnswer(table, key, pattern) !== 'deny')
      setRules(table, key, [...rules, [pattern, 'ask'], ...denies.filter(([each]) => each !== '*')]);
  }
  return table;
}

/** What `table` answers for one input of the tool `key`. undefined leaves it to OpenCode's defaults. */
export function findAnswer(table: PermissionTable, key: string, input: string): Answer | undefined {
  return listRules(table, key).findLast(
    ([pattern]) => matchesWildcards(pattern, input) || matchesWildcards(pattern.replace(/ \*$/, ''), input),
  )?.[1];
}

/** `second` after `first`, as OpenCode evaluates an agent's rules after the top-level ones. */
export function concatenateTables(first: PermissionSetting, second: PermissionSetting): PermissionTable {
  const table = { ...tableOf(first) };
  for (const [key, value] of Object.entries(tableOf(second)))
    setRules(table, key, [...(key.includes('*') ? [] : listRules(table, key)), ...Object.entries(patternsOf(value))]);
  return table;
}

function tableOf(permission: PermissionSetting): PermissionTable {
  return typeof permission === 'string' ? { '*': permission } : (permission ?? {});
}

function listRules(table: PermissionTable, key: string): [string, Answer][] {
  return Object.entries(table).flatMap(([each, value]) =>
    matchesWildcards(each, key) ? Object.entries(patternsOf(value)) : [],
  );
}

/** Moves `key` to the end of `table`, but keeps the narrower keys that it covers after it. */
function setRules(table: PermissionTable, key: string, rules: [string, Answer][]): void {
  const narrower = Object.entries(table).filter(
    ([each, value]) => key !== '*' && each !== key && value !== 'allow' && matchesWildcards(key, each),
  );
  const patterns = inOrder(
    rules.slice(
      Math.max(
        rules.findLastIndex(([pattern]) => pattern === '*'),
        0,
      ),
    ),
  );
  // Some keys take a plain answer only.
  const value = Object.keys(patterns).length === 1 ? (patterns['*'] ?? patterns) : patterns;
  for (const [each, answer] of [[key, value] as const, ...(value === 'deny' ? [] : narrower)]) {
    delete table[each];
    table[each] = answer;
  }
}

/** In a headless run OpenCode rejects its own asks, and the plugin refuses what the persona would ask about. */
function ownRules(policy: Policy): PermissionTable {
  const isFree = policy.mode === 'bypassPermissions';
  const table: PermissionTable = {
    ...(policy.refusesAsks || isFree ? {} : askingRules(policy)),
    ...(isFree && { read: 'allow', doom_loop: 'allow' }),
    external_directory: isFree ? 'allow' : inOrder(listAllowedDirectories(policy).map((pattern) => [pattern, 'allow'])),
  };
  if (policy.refusesAsks) table.doom_loop = table.question = 'deny';
  for (const [name, [tool]] of OPENCODE_TOOLS) {
    if (name !== 'edit' && name !== 'write' && bansTool(policy, tool)) table[name] = 'deny';
  }
  if (policy.mode === 'plan' || (bansTool(policy, 'Edit') && bansTool(policy, 'Write'))) table.edit = 'deny';
  for (const rule of policy.deny) {
    if (rule.tool.startsWith('mcp__') && !rule.exceptions?.length) table[mcpKey(rule)] = 'deny';
  }
  return table;
}

/** OpenCode checks a path outside the project as `<its directory>/*`. */
function listAllowedDirectories({ allow }: Policy): string[] {
  return allow
    .filter(({ tool }) => READ_TOOLS.includes(tool) || EDIT_TOOLS.includes(tool))
    .flatMap(({ subject = '' }) => /^(?:\/(?=\/)|(?=~\/))(.+?)\/\*+$/.exec(subject)?.[1] ?? [])
    .map((directory) => `${directory}/*`);
}

/** Keys and patterns that cover at least the calls of the ask rules. The plugin marks shell commands one by one. */
function listAskPatterns({ ask, servers }: Policy): [key: string, pattern: string][] {
  const patterns = ask
    .filter(({ isNative }) => !isNative)
    .flatMap((rule): [string, string][] => {
      if (rule.tool.startsWith('mcp__')) return listMcpKeys(rule, servers).map((key) => [key, '*']);
      if (rule.pathSyntax === 'external') return [];
      if (rule.tool === 'Read' || EDIT_TOOLS.includes(rule.tool))
        return listPathPatterns(rule).map((pattern) => [rule.tool === 'Read' ? 'read' : 'edit', pattern]);
      const keys = [...OPENCODE_TOOLS]
        .filter(([key, [tool]]) => tool === rule.tool && key !== 'bash')
        .map(([key]) => key);
      return keys.map((key) => [key, key === 'task' || key === 'skill' ? (rule.subject ?? '*') : '*']);
    });
  return [...patterns, ['edit', '.git/*'], ['bash', APPROVAL_MARKER]];
}

function listPathPatterns({ subject = '*', pathSyntax }: PolicyRule): string[] {
  if (pathSyntax) return [subject];
  const path = subject
    .replace(/^\.?\//, '')
    .replace(/\*\*\/?/g, '*')
    .replace(/\/$/, '');
  const prefixes = subject.slice(0, -1).includes('/') ? [''] : ['', '*/'];
  return prefixes.flatMap((prefix) => [prefix + path, `${prefix}${path}/*`]);
}

function listMcpKeys(rule: Rule, servers: Policy['servers']): string[] {
  return rule.tool === 'mcp__*' ? Object.keys(servers).map((name) => `${name}_*`) : [mcpKey(rule)];
}

function askingRules({ allow, mode, servers }: Policy): PermissionTable {
  const allowed = (tools: string[], patterns: (subject: string) => string[]): [string, Answer][] =>
    allow
      .filter((rule) => tools.includes(rule.tool))
      .flatMap(({ subject }) => (subject === undefined ? ['*'] : patterns(subject)))
      .map((pattern) => [pattern, 'allow']);
  const asking = (rules: [string, Answer][]): Patterns => inOrder([['*', 'ask'], ...rules]);
  const reading = [...READING_PROGRAMS, ...READING_GIT_COMMANDS.map((command) => `git ${command}`)];
  return {
    bash: asking([
      ...reading.map((command): [string, Answer] => [`${command} *`, 'allow']),
      ['*>*', 'ask'],
      ['git * --output*', 'ask'],
      ...allowed(['Bash'], (command) => [command]),
    ]),
    // An allow here would also lift the deny of OpenCode's own read-only agents.
    ...(mode !== 'acceptEdits' &&
      mode !== 'auto' && { edit: asking(allowed(['Edit', 'Write'], (path) => [path.replace(/^\.?\//, '')])) }),
    webfetch: allow.some(({ tool, subject }) => tool === 'WebFetch' && !subject) ? 'allow' : 'ask',
    websearch: allow.some(({ tool }) => tool === 'WebSearch') ? 'allow' : 'ask',
    ...Object.fromEntries(Object.keys(servers).map((server) => [`${server}_*`, 'ask'])),
    ...Object.fromEntries(
      allow
        .filter(({ tool }) => tool.startsWith('mcp__'))
        .flatMap((rule) => listMcpKeys(rule, servers))
        .map((key) => [key, 'allow']),
    ),
  };
}

function mcpKey({ tool }: Rule): string {
  const [, server = '', name = '*'] = /^mcp__(.+?)(?:__(.+))?$/.exec(tool) ?? [];
  return server.includes('*') ? tool : `${server}_${name}`;
}

function patternsOf(value: Answer | Patterns): Patterns {
  return typeof value === 'string' ? { '*': value } : value;
}

function inOrder(rules: [string, Answer][]): Patterns {
  const patterns: Patterns = {};
  for (const [pattern, answer] of rules) {
    delete patterns[pattern];
    patterns[pattern] = answer;
  }
  return patterns;
}
