import {
  type HookEvent,
  isRuleSyntax,
  type PersonaHooks,
  SHARED_TOOLS,
  shellLine,
  type ToolHook,
} from '@agentworkforce/workload-router';
import { compact, type Note, note } from '../draft.js';
import { Fields } from './fields.js';

const EVENTS = new Map<string, HookEvent>([
  ['SessionStart', 'sessionStart'],
  ['PreToolUse', 'beforeTool'],
  ['PostToolUse', 'afterTool'],
  ['Stop', 'stop'],
]);
const TOOL_ALIASES = new Map([
  ['apply_patch', 'Edit'],
  ['MultiEdit', 'Edit'],
  ['Task', 'Agent'],
]);
const MAX_TIMEOUT_SECONDS = 540;
const PROJECT_VARIABLE = '${CLAUDE_PROJECT_DIR}';

/** A `hooks` table in the format that Claude Code and Codex share, as a persona's hooks. */
export function readHooks(target: { notes: Note[] }, table: unknown): PersonaHooks | undefined {
  const hooks: Partial<Record<HookEvent, ToolHook[]>> = {};
  // Codex keeps its trust records under `state`.
  const { state: _, ...groupsByEvent } = new Fields(table ?? {}, 'hooks').data;
  for (const [name, groups] of Object.entries(groupsByEvent)) {
    const field = `hooks.${name}`;
    const event = EVENTS.get(name);
    const converted = event
      ? [groups ?? []].flat().flatMap((group) => readGroup(target, new Fields(group, field), event, field))
      : [];
    if (!event) note(target, field, 'not carried over: a persona has no hooks for this event');
    else if (converted.length > 0) hooks[event] = converted;
  }
  return compact(hooks);
}

function readGroup(target: { notes: Note[] }, group: Fields, event: HookEvent, field: string): ToolHook[] {
  const matcher =
    group
      .text('matcher')
      ?.trim()
      .replace(/^\.?\*$/, '') ?? '';
  const isToolEvent = event === 'beforeTool' || event === 'afterTool';
  if (event === 'sessionStart' && matcher && !matcher.includes('startup')) {
    note(target, field, `not carried over: it runs only on ${matcher}`);
    return [];
  }
  const tools = isToolEvent && matcher ? convertMatcher(target, matcher, field) : undefined;
  if (tools?.length === 0) return [];
  return [group.take('hooks') ?? []].flat().flatMap((entry): ToolHook | [] => {
    const hook = new Fields(entry, field);
    const command = hook.text('command');
    if (!command || (hook.text('type') ?? 'command') !== 'command' || hook.flag('async')) {
      note(target, field, 'a hook is not carried over: a persona has only synchronous command hooks');
      return [];
    }
    const args = hook.texts('args');
    const condition = hook.text('if');
    const timeoutSeconds = hook.number('timeout');
    return {
      command: args ? joinArguments([command, ...args]) : command,
      ...compact({
        tools: isToolEvent && condition && isRuleSyntax(condition) ? [condition] : tools,
        timeoutSeconds:
          timeoutSeconds && timeoutSeconds > 0 ? Math.min(timeoutSeconds, MAX_TIMEOUT_SECONDS) : undefined,
      }),
    };
  });
}

/** In the exec form, only the project's placeholder is expanded. */
function joinArguments(words: string[]): string {
  const quoteWord = (word: string): string =>
    word
      .split(PROJECT_VARIABLE)
      .map((part) => (part ? shellLine([part]) : ''))
      .join(`"${PROJECT_VARIABLE}"`) || "''";
  return words.map(quoteWord).join(' ');
}

/** A matcher is a list of names or a regular expression. Rules have only `*`, so any other expression is tried on the shared tools. */
function convertMatcher(target: { notes: Note[] }, matcher: string, field: string): string[] {
  const names = matcher
    .replace(/^\^?\((?:\?:)?([^()]*)\)\$?$/, '$1')
    .split(/[|,]/)
    .map((name) =>
      name
        .trim()
        .replace(/^\^|\$$/g, '')
        .replace(/\.[*+]/g, '*'),
    );
  if (names.every(isRuleSyntax)) return [...new Set(names.map((name) => TOOL_ALIASES.get(name) ?? name))];
  const tools = SHARED_TOOLS.filter((tool) => matchesExpression(matcher, tool));
  note(
    target,
    field,
    tools.length > 0
      ? `the matcher ${matcher} became ${tools.join(', ')}`
      : `not carried over: the matcher ${matcher} names no shared tool`,
  );
  return tools;
}

function matchesExpression(expression: string, tool: string): boolean {
  try {
    return new RegExp(expression).test(tool);
  } catch {
    return false;
  }
}
