import { type Action, OPENCODE_KEYS } from '@agentworkforce/harness-kit/internal/opencode/rule-list';
import type { McpServerSpec } from '@agentworkforce/workload-router';
import { parseRule, type Rule } from '@agentworkforce/workload-router';
import { compact, mapEntries, note } from '../draft.js';
import { serverRule } from '../read/settings.js';
import { type Agent, cannotKeep, impliedDenies, leaveOut, leaveOutSettings } from './agent.js';
import { withFrontMatter } from './yaml.js';

type Table = Map<string, Map<string, Action>>;

/** OpenCode does not start when an agent has any other colour. */
const COLOUR = /^(#[\da-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;

/** An agent's Markdown file. */
export function writeOpencode(agent: Agent): string {
  for (const name of Object.keys(agent.servers))
    note(agent, `mcpServers.${name}`, 'left out: only a config holds servers, which --out opencode.json writes');
  return withFrontMatter(toOpencodeFields(agent), agent.prompt);
}

/** An `opencode.json` with the agent and its servers. */
export function writeOpencodeConfig(agent: Agent): string {
  const agents = { [agent.id]: { ...toOpencodeFields(agent), prompt: agent.prompt } };
  const text = JSON.stringify({ $schema: 'https://opencode.ai/config.json', agent: agents, mcp: 0 }, null, 2)
    // OpenCode fills these in anywhere in the file, before it parses it.
    .replace(/\{(?=env:|file:)/g, '\\u007b');
  const servers = JSON.stringify(mapEntries(agent.servers, serverOf), null, 2)
    .replace(/\{(?=env:|file:)/g, '\\u007b')
    .replace(/\$\{([A-Z_][A-Z0-9_]*)\}/g, '{env:$1}');
  return `${text.slice(0, -'0\n}'.length)}${servers.replaceAll('\n', '\n  ')}\n}\n`;
}

export function toOpencodeFields(agent: Agent): Record<string, unknown> {
  const color = COLOUR.exec(agent.color ?? '')?.[0];
  if (agent.color && !color) leaveOut(agent, 'color');
  leaveOutSettings(agent, ['reasoning', 'temperature', 'sandboxMode', 'webSearch']);
  return {
    description: agent.description,
    mode: 'all',
    model: agent.model?.replace(/^(?=claude-)/, 'anthropic/').replace(/^(openai-codex\/|(?=gpt-))/, 'openai/'),
    variant: agent.settings.reasoning,
    temperature: agent.settings.temperature,
    color,
    permission: permissionOf(agent),
  };
}

/** The last match wins, so the order is: what is offered, what runs unasked, what is asked, what is denied. */
function permissionOf(agent: Agent): object | undefined {
  const { only, allow = [], ask = [], deny = [], mode } = agent.permissions;
  const table: Table = new Map();
  const unasked = (key: string): boolean =>
    mode === 'bypassPermissions' || (key === 'edit' ? mode !== 'default' : !/^(bash|web|.*_)/.test(key));
  const offer = (rule: Rule): void => {
    for (const [key, pattern] of placesOf(agent, rule, 'only'))
      put(table, key, pattern, unasked(key) ? 'allow' : 'ask');
  };
  if (only) put(table, '*', '*', 'deny');
  const asking = ['Edit', 'Bash', 'WebFetch', 'WebSearch', ...Object.keys(agent.servers).map(serverRule)];
  const offered = (only ?? (mode ? asking : [])).map(parseRule);
  for (const rule of offered) offer(rule);
  if (only) for (const skill of agent.skills) put(table, 'skill', skill, 'allow');
  // An allow offers nothing by itself, so under `only` it needs the tool to be offered for the same calls.
  const isOffered = (rule: Rule): boolean =>
    !only ||
    offered.some(
      ({ tool, subject }) =>
        (tool === rule.tool || rule.tool.startsWith(`${tool}__`)) &&
        (subject === undefined || subject === rule.subject),
    );
  for (const rule of allow.map(parseRule)) {
    if (isOffered(rule)) for (const [key, pattern] of placesOf(agent, rule, 'allow')) put(table, key, pattern, 'allow');
    else leaveOut(agent, `permissions.allow ${rule.text}`);
  }
  if (!only) for (const skill of agent.skills) put(table, 'skill', skill, 'allow');
  // Under `only`, an ask for more calls than are offered would offer them.
  for (const rule of ask.map(parseRule))
    for (const [key, pattern] of placesOf(agent, rule, 'ask'))
      put(table, key, pattern, isOffered(rule) ? 'ask' : 'deny');
  for (const rule of [...deny, ...impliedDenies(agent), ...(mode === 'plan' ? ['Edit'] : [])].map(parseRule))
    for (const [key, pattern] of placesOf(agent, rule, 'deny')) put(table, key, pattern, 'deny');

  const entries = [...table].map(([key, patterns]) => [
    key,
    (patterns.size === 1 && patterns.get('*')) || Object.fromEntries(patterns),
  ]);
  return compact(Object.fromEntries(entries));
}

function put(table: Table, key: string, pattern: string, action: Action): void {
  const patterns = (pattern !== '*' && table.get(key)) || new Map<string, Action>();
  patterns.delete(pattern);
  table.delete(key);
  table.set(key, patterns.set(pattern, action));
}

/** The keys and patterns of a rule. What OpenCode cannot say of a call, it denies for the whole tool or does not offer. */
function placesOf(
  agent: Agent,
  { text, tool, subject }: Rule,
  list: 'only' | 'allow' | 'ask' | 'deny',
): [string, string][] {
  const restricts = list === 'ask' || list === 'deny';
  const field = `permissions.${list} ${text}`;
  const [, server, name = '*'] = /^mcp__(.+?)(?:__(.+))?$/.exec(tool) ?? [];
  if (server) return [[`${server}_${name}`, '*']];
  const [key, , kind] = OPENCODE_KEYS.find(([, known]) => known === (tool === 'Write' ? 'Edit' : tool)) ?? [];
  if (!key) {
    if (restricts && tool.includes('*')) cannotKeep(agent, field);
    return [];
  }
  if (subject === undefined) return [[key, '*']];
  if (kind === 'path') return pathPatterns(subject, restricts).map((pattern) => [key, pattern]);
  if (kind) return [[key, subject]];
  note(
    agent,
    field,
    `OpenCode has no such pattern, so ${restricts ? `the whole tool is ${list === 'ask' ? 'asked' : 'denied'}` : 'it is left out'}`,
  );
  return restricts ? [[key, '*']] : [];
}

/** A gitignore pattern with no slash matches at any depth, and one that names a folder covers its files. */
function pathPatterns(subject: string, isDeny: boolean): string[] {
  const path = subject
    .replace(/^\.?\//, '')
    .replace(/\*\*\/(?=\*)|(?<=\*)\*/g, '')
    .replace(/\/$/, '/*');
  const depths = /\/./.test(subject) || path.startsWith('*') ? [path] : [path, `*/${path}`];
  const forms = depths.flatMap((each) => (isDeny && each.includes('*/') ? [each, each.replace('*/', '')] : each));
  return [...new Set(forms.flatMap((each) => (isDeny && !/\*$|\.\w+$/.test(each) ? [each, `${each}/*`] : each)))];
}

function serverOf(server: McpServerSpec): object {
  if (server.type !== 'stdio') return { type: 'remote', url: server.url, headers: server.headers };
  return { type: 'local', command: [server.command, ...(server.args ?? [])], environment: server.env };
}
