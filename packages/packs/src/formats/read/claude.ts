import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isRuleSyntax, PERMISSION_MODES, type PermissionMode, type PersonaTier } from '@agentworkforce/workload-router';
import { compact, type Draft, mapEntries, newDraft, nonEmpty, note, type Source } from '../draft.js';
import { Fields, invalidAgent } from './fields.js';
import { readHooks } from './hooks.js';
import { addNamedSkill, addServer, serverRule, setEffort, setModel } from './settings.js';
import { nameOfFile, readData } from './syntax.js';

const TIERS: Record<string, PersonaTier> = { opus: 'best', haiku: 'minimum' };

/** A Claude Code subagent. */
export function readClaude(source: Source, data: Record<string, unknown>, body: string): Draft {
  const fields = new Fields(data);
  const draft = newDraft('claude', source, fields.text('name') ?? nameOfFile(source.path));
  const { persona } = draft;
  persona.description = fields.text('description');
  persona.icon = fields.text('emoji');
  persona.color = fields.text('color');
  setModel(draft, 'claude', fields.text('model'));
  // On another harness, the tier is what picks a model of the same class.
  persona.defaultTier = Object.entries(TIERS).find(([family]) => persona.model?.includes(family))?.[1];
  setEffort(draft, 'effort', fields.text('effort'));
  persona.systemPrompt = body;

  // `tools:` with nothing after it gives no tools, where no such key gives all.
  const listed = 'tools' in data ? splitList(fields.texts('tools')) : ['*'];
  if (listed.length === 0) note(draft, 'tools', 'the list is empty, so the agent has no tools');
  for (const rule of listed.filter((rule) => rule !== '*' && !isRuleSyntax(rule)))
    note(draft, 'tools', `${rule} is left out: it is no tool's name`);
  const denied = splitList(fields.texts('disallowedTools'));
  for (const rule of denied.filter((each) => /^(?!Agent|Task)\w+\(/.test(each)))
    note(draft, 'disallowedTools', `${rule} denies only what it names, where Claude Code takes the whole tool away`);
  persona.permissions = compact({
    only: listed.includes('*') ? undefined : listed.filter(isRuleSyntax),
    deny: nonEmpty(denied),
    mode: readPermissionMode(draft, fields.text('permissionMode')),
  });
  for (const name of splitList(fields.texts('skills'))) addNamedSkill(draft, name, source, ['.claude/skills']);
  readServers(draft, source, [fields.take('mcpServers') ?? []].flat());
  persona.hooks = readHooks(draft, fields.take('hooks'));
  fields.noteRest(draft);
  return draft;
}

/** Commas and spaces part the entries, but not inside brackets. `Agent(a, b)` is two rules. */
function splitList(items: string[] = []): string[] {
  return items
    .flatMap((item) => item.match(/(?:[^\s,(]|\([^)]*\)?)+/g) ?? [])
    .flatMap((rule) => {
      const [, tool, names] = /^(Agent|Task)\((.+)\)$/s.exec(rule) ?? [];
      return names ? names.split(',').map((name) => `${tool}(${name.trim()})`) : rule;
    });
}

export function readPermissionMode(
  draft: Draft,
  written: string | undefined,
  field = 'permissionMode',
): PermissionMode | undefined {
  const mode = written === 'manual' ? 'default' : PERMISSION_MODES.find((known) => known === written);
  if (mode || written === undefined) return mode;
  note(draft, field, `${written} became default, which asks before edits and commands`);
  return 'default';
}

/** A subagent defines servers of its own, names the project's, or names only their tools. */
function readServers(draft: Draft, { root }: Source, entries: unknown[]): void {
  const { only } = draft.persona.permissions ?? {};
  const names = entries.filter((entry) => typeof entry === 'string');
  const wanted = (only ?? []).filter((rule) => rule.startsWith('mcp__'));
  const isOf = (rule: string, name: string): boolean => `${rule}__`.startsWith(`${serverRule(name)}__`);
  const path = join(root, '.mcp.json');
  const isNeeded = names.length > 0 || wanted.length > 0 || !only;
  const shared = new Fields(isNeeded && existsSync(path) ? readData(path) : {}).table('mcpServers').tables();

  for (const [name, server] of shared) {
    if (names.includes(name) || wanted.some((rule) => isOf(rule, name))) readClaudeServer(draft, name, server);
    else if (!only)
      note(draft, 'mcpServers', `the project's server ${name} is left out, since the agent does not name it`);
  }
  for (const entry of entries.filter((each) => typeof each !== 'string')) {
    for (const [name, server] of new Fields(entry, 'mcpServers').tables()) readClaudeServer(draft, name, server);
  }
  const found = Object.keys(draft.persona.mcpServers ?? {});
  const missing = [
    ...names.filter((name) => !found.includes(name)),
    ...wanted.filter((rule) => !found.some((name) => isOf(rule, name))).map((rule) => rule.split('__')[1]),
  ];
  for (const name of missing) note(draft, 'mcpServers', `${name} is not carried over: .mcp.json does not define it`);
}

export function readClaudeServer(draft: Draft, name: string, fields: Fields): void {
  const fill = (value: string): string => withInputs(draft, value);
  const [command, url] = [fields.text('command'), fields.text('url')];
  const type = fields.text('type') ?? (command ? 'stdio' : 'http');
  if (type === 'stdio' && command) {
    const [args, env] = [fields.texts('args')?.map(fill), mapEntries(fields.textMap('env'), fill)];
    addServer(draft, name, { type, command: fill(command), args, env });
  } else if (url && ['http', 'streamable-http', 'sse'].includes(type)) {
    const headers = mapEntries(fields.textMap('headers'), fill);
    addServer(draft, name, { type: type === 'sse' ? type : 'http', url: fill(url), headers });
  } else if (command || url) {
    note(draft, `mcpServers.${name}`, `not carried over: a persona has no servers of the type ${type}`);
  } else {
    throw invalidAgent(`mcpServers.${name} needs a command or a url`);
  }
  fields.noteRest(draft);
}

/** `${NAME:-value}` is an input with a default. */
function withInputs({ persona }: Draft, value: string): string {
  return value.replace(/\$\{([A-Z_][A-Z0-9_]*):-([^{}]*)\}/g, (_, name: string, fallback: string) => {
    if (fallback) persona.inputs = { ...persona.inputs, [name]: fallback };
    return `\${${name}}`;
  });
}
