import {
  type Action,
  EDIT_ALIASES,
  isCatchAll,
  OPENCODE_KEYS,
  type OpencodeRule,
  selectServerRules,
} from '@agentworkforce/harness-kit/internal/opencode/rule-list';
import type { Permissions } from '@agentworkforce/workload-router';
import { matchesWildcards } from '@agentworkforce/workload-router';
import { compact, type Draft, nonEmpty, note } from '../draft.js';
import { toPathPattern } from './opencode-paths.js';
import { serverRule } from './settings.js';

/** What OpenCode's rules say of one tool: the last rule for every call, and the narrower rules after it. */
interface ToolRules {
  field: string;
  tool: string;
  base?: Pick<OpencodeRule, 'action' | 'isSwitch'>;
  exceptions: { rule: string; action: Action }[];
}

/** The tools that a persona asks about without an ask rule. */
const ASKS = /^(Bash|Edit|WebFetch|WebSearch|mcp__.*)$/;
/** Keys that no tool of a persona answers to, and that need none. */
const WITHOUT_EFFECT = ['list', 'todoread', 'lsp', 'codesearch'];

/** OpenCode's ordered rules as a persona's lists. Where the lists cannot say the same, they are the stricter. */
export function toPermissions(draft: Draft, written: OpencodeRule[]): Permissions | undefined {
  const rules = [...editIntentions(draft, written), ...written];
  const servers = Object.keys(draft.persona.mcpServers ?? {});
  const tools = [
    ...OPENCODE_KEYS.map(([key, tool, subject]) => ownToolRules(draft, rules, key, tool, subject)),
    ...servers.map((server) => serverRules(rules, server)),
  ];
  noteOthers(draft, rules, servers);

  const edits = tools.find(({ tool }) => tool === 'Edit');
  const asksEdits = [edits?.base, ...(edits?.exceptions ?? [])].some((rule) => rule?.action === 'ask');
  const lists = tools.map((tool) => listsOf(draft, tool));
  const closesRest = rules.findLast(({ key }) => key === '*')?.action === 'deny';
  // Codex reads files and skills through the shell, which `only` lets it do and a deny would not.
  const needsOnly =
    closesRest ||
    tools.some(
      ({ tool, base }, index) =>
        base?.action === 'deny' && (tool === 'Bash' || tool === 'Skill' || lists[index]?.only.length),
    );
  const isAllowable = (rule: string): boolean =>
    /^(Bash|Web|mcp__)/.test(rule) || (asksEdits && rule.startsWith('Edit'));
  const denies = lists
    .flatMap(({ deny }) => deny)
    .filter((rule) => !needsOnly || !tools.some(({ tool }) => tool === rule));
  return compact({
    only: needsOnly ? [...new Set(lists.flatMap(({ only }) => only))] : undefined,
    allow: nonEmpty(lists.flatMap(({ allow }) => allow).filter(isAllowable)),
    ask: nonEmpty(lists.flatMap(({ ask }) => ask)),
    deny: nonEmpty(denies),
    mode: asksEdits ? ('default' as const) : undefined,
  });
}

/** OpenCode ignores `permission.write`, but its author meant a limit. It is kept, below the rules that OpenCode obeys. */
function editIntentions(draft: Draft, rules: OpencodeRule[]): OpencodeRule[] {
  const meant = rules.filter(({ key }) => EDIT_ALIASES.includes(key));
  if (meant.every(({ action }) => action === 'allow')) return [];
  for (const { key } of meant)
    note(draft, `permission.${key}`, 'OpenCode ignores it; here it limits edits, unless another rule covers them');
  const ordered = [...meant.filter(isCatchAll), ...meant.filter((rule) => !isCatchAll(rule))];
  return ordered.map((rule) => ({ ...rule, key: 'edit' }));
}

function ownToolRules(draft: Draft, all: OpencodeRule[], key: string, tool: string, subject?: string): ToolRules {
  const field = `permission.${key}`;
  const rules = all.filter((rule) => matchesWildcards(rule.key, key));
  const at = rules.findLastIndex(isCatchAll);
  const [base, narrower] = [rules[at], rules.slice(at + 1)];
  if (rules.slice(0, Math.max(at, 0)).some((rule) => !isCatchAll(rule) && rule.action !== base?.action))
    note(draft, field, `the rules before "*": ${base?.action} have no effect, since in OpenCode the last match wins`);
  if (!subject) {
    if (narrower.length > 0)
      note(draft, field, 'a persona has no patterns for this tool, so the strictest rule covers every call');
    const strictest = ['deny', 'ask'].map((action) => [base, ...narrower].find((rule) => rule?.action === action));
    return { field, tool, base: strictest.find(Boolean) ?? base, exceptions: [] };
  }
  const exceptions = narrower.map(({ pattern, action }) => {
    const text =
      subject === 'path' ? toPathPattern(pattern) : action === 'allow' ? pattern : pattern.replaceAll('?', '*');
    return { rule: `${tool}(${text})`, action };
  });
  return { field, tool, base, exceptions };
}

function serverRules(all: OpencodeRule[], server: string): ToolRules {
  const tool = serverRule(server);
  return { field: `permission.${tool.slice('mcp__'.length)}_*`, tool, ...selectServerRules(all, tool) };
}

function listsOf(
  draft: Draft,
  { field, tool, base, exceptions }: ToolRules,
): Record<'only' | 'allow' | 'ask' | 'deny', string[]> {
  const latest = [...new Map(exceptions.map((exception) => [exception.rule, exception])).values()];
  const having = (...actions: Action[]): string[] =>
    latest.filter(({ action }) => actions.includes(action)).map(({ rule }) => rule);
  const overlaps = (a: string, b: string): boolean => {
    const [first = '', second = ''] = [a, b].map((rule) => rule.replace(/\(\.\//, '(').split(/ ?\*|\)$/)[0]);
    return first.startsWith(second) || second.startsWith(first);
  };
  const places = new Map(exceptions.map(({ rule }, index) => [rule, index]));
  const order = (rule: string): number => places.get(rule) ?? -1;
  const [asked, open] = [having('ask'), having('allow', 'ask')];

  const allow = [...(base?.action === 'allow' && !base.isSwitch ? [tool] : []), ...having('allow')];
  const listOverlaps = (rule: string): string[] => allow.filter((allowed) => overlaps(rule, allowed));
  // An ask rule has no exceptions. Where the persona asks anyway, one that only later allows overlap is not needed.
  const isImplied = (rule: string): boolean =>
    ASKS.test(tool) &&
    listOverlaps(rule).length > 0 &&
    listOverlaps(rule).every((allowed) => order(allowed) > order(rule));
  const ask = [
    ...(base?.action === 'ask' && !ASKS.test(tool) ? [tool] : []),
    ...asked.filter((rule) => !isImplied(rule)),
  ];
  if (ask.some((rule) => listOverlaps(rule).some((allowed) => order(allowed) > order(rule))))
    note(draft, field, 'in a persona an ask beats an allow, so the exceptions to an "ask" are asked too');
  if (base?.action === 'deny' && open.length === 0) return { only: [], allow: [], ask: [], deny: [tool] };

  const isNeeded = (deny: string): boolean =>
    base?.action !== 'deny' || open.some((rule) => order(rule) < order(deny) && overlaps(rule, deny));
  const deny = having('deny').filter(isNeeded);
  for (const rule of open.filter((each) =>
    deny.some((other) => order(other) < order(each) && matchesWildcards(other, each)),
  ))
    note(draft, field, `${rule} stays denied, since in a persona a deny always wins`);
  return { only: base?.action === 'deny' ? open : [tool], allow, ask, deny };
}

function noteOthers(draft: Draft, rules: OpencodeRule[], servers: string[]): void {
  const known = [...OPENCODE_KEYS.map(([key]) => key), ...EDIT_ALIASES, ...WITHOUT_EFFECT];
  const prefixes = servers.map((server) => serverRule(server).slice('mcp__'.length));
  for (const { key, action } of rules) {
    if (
      key.startsWith('*') ||
      known.some((name) => matchesWildcards(key, name)) ||
      prefixes.some((name) => key.startsWith(name))
    )
      continue;
    const risk = action === 'allow' ? '' : `: "${action}" is not enforced here`;
    note(draft, `permission.${key}`, `not carried over${risk}`);
  }
}
