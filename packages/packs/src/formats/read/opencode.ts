import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type OpencodeRule, rulesIn } from '@agentworkforce/harness-kit/internal/opencode/rule-list';
import { expandPath } from '@agentworkforce/workload-router';
import { type Draft, isTable, mapEntries, newDraft, note, type Source } from '../draft.js';
import { Fields, invalidAgent } from './fields.js';
import { toPermissions } from './opencode-permissions.js';
import { addNamedSkill, addServer, addSettings, setEffort, setModel } from './settings.js';
import { nameOfFile, readData, readPrompt } from './syntax.js';

type Table = Record<string, unknown>;

/** A config file, or the agent's own Markdown file. */
interface Layer {
  path: string;
  data: Table;
}

/** OpenCode's own helpers, which nobody talks to. */
export const INTERNAL_AGENTS: string[] = ['title', 'summary', 'compaction'];
/** The limits of the agents that OpenCode ships, which a file of the same name only adds to. */
const BUILT_IN_LIMITS = new Map<string, Table>([
  ['plan', { edit: 'deny' }],
  [
    'explore',
    { '*': 'deny', read: 'allow', grep: 'allow', glob: 'allow', bash: 'allow', webfetch: 'allow', websearch: 'allow' },
  ],
]);
const SKILL_FOLDERS = [
  '.opencode/skills',
  '.opencode/skill',
  '.claude/skills',
  '.agents/skills',
  '.config/opencode/skills',
];

/** An agent's Markdown file, under the config of the project that it lies in. */
export function readOpencodeMarkdown(source: Source, data: Table, body: string): (() => Draft)[] {
  const [, folder, nested] = /^(.*\/\.?opencode)\/(?:agents?|modes?)\/(.+)\.md$/i.exec(source.path) ?? [];
  const name = typeof data.name === 'string' ? data.name : (nested ?? nameOfFile(source.path));
  const own = { path: source.path, data: { ...data, ...(body && { prompt: body }) } };
  return data.disable === true ? [] : [() => readAgent(source, name, configsAround(folder), own)];
}

/** Each agent in an `opencode.json`. Each is read when it is called. */
export function readOpencodeConfig(source: Source, data: Table): (() => Draft)[] {
  const hasMarkdown = (name: string): boolean =>
    ['.opencode/agent', '.opencode/agents'].some((folder) => existsSync(join(source.root, folder, `${name}.md`)));
  return Object.entries(agentsIn(data))
    .filter(([name, agent]) => !INTERNAL_AGENTS.includes(name) && !(isTable(agent) && agent.disable === true))
    .map(([name]) => () => {
      const draft = readAgent(source, name, [{ path: source.path, data }]);
      if (hasMarkdown(name))
        note(draft, 'agent', `.opencode holds more of ${name}: import that file to get both parts`);
      return draft;
    });
}

function configsAround(folder: string | undefined): Layer[] {
  const folders = folder ? [...(folder.endsWith('/.opencode') ? [dirname(folder)] : []), folder] : [];
  return folders
    .flatMap((dir) => [join(dir, 'opencode.json'), join(dir, 'opencode.jsonc')])
    .filter((path) => existsSync(path))
    .map((path) => ({ path, data: new Fields(readData(path)).data }));
}

function agentsIn({ agent, mode }: Table): Table {
  return { ...(isTable(mode) && mode), ...(isTable(agent) && agent) };
}

function readAgent(source: Source, name: string, configs: Layer[], markdown?: Layer): Draft {
  const draft = newDraft('opencode', source, name);
  const { persona } = draft;
  const parts = configs.map(({ path, data }) => ({ path, data: new Fields(agentsIn(data)[name] ?? {}, name).data }));
  const layers = [...parts, ...(markdown ? [markdown] : [])];
  const fields = new Fields(Object.assign({}, ...layers.map(({ data }) => data)));
  const config = new Fields(Object.assign({}, ...configs.map(({ data }) => data)));
  fields.skip('name', 'mode', 'hidden', 'disable', 'tools', 'permission');

  persona.description = fields.text('description');
  persona.color = fields.text('color');
  setModel(draft, 'opencode', (fields.text('model') ?? config.text('model'))?.replace(/^\{env:.*/, ''));
  for (const key of ['reasoningEffort', 'variant']) setEffort(draft, key, fields.text(key));
  addSettings(draft, { temperature: fields.number('temperature') });
  const author = layers.findLast(({ data }) => data.prompt !== undefined);
  const prompt = fields.text('prompt') ?? '';
  persona.systemPrompt =
    author && author !== markdown ? withFiles(draft, source, prompt, dirname(author.path)) : prompt;
  if (config.take('instructions'))
    note(draft, 'instructions', "not carried over: it is the project's, not the agent's");

  const servers = new Fields(
    Object.assign({}, ...configs.map(({ data }) => new Fields(data).table('mcp').data)),
    'mcp',
  );
  for (const [server, entry] of servers.tables()) readOpencodeServer(draft, server, entry);
  const rules = [{ permission: BUILT_IN_LIMITS.get(name) }, ...[...configs, ...layers].map(({ data }) => data)].flatMap(
    rulesIn,
  );
  persona.permissions = toPermissions(draft, rules);
  for (const skill of skillsIn(rules)) addNamedSkill(draft, skill, source, SKILL_FOLDERS);
  fields.noteRest(draft);
  return draft;
}

/** An agent has no list of skills but the ones that its rules allow by name. */
function skillsIn(rules: OpencodeRule[]): string[] {
  return rules
    .filter(({ key, pattern, action }) => key === 'skill' && action === 'allow' && !/[*?]/.test(pattern))
    .map(({ pattern }) => pattern);
}

function withFiles(draft: Draft, { locations }: Source, prompt: string, dir: string): string {
  if (prompt.includes('{env:')) note(draft, 'prompt', '{env:…} stays as text: use an input');
  return prompt.replace(/\{file:([^}]+)\}/g, (_, file: string) => {
    const text = readPrompt(expandPath(file, dir, locations.userHome), draft.reach);
    if (text === undefined)
      throw invalidAgent(`the prompt names ${file}, which is no Markdown or text file in ${draft.reach[0]}`);
    return text;
  });
}

export function readOpencodeServer(draft: Draft, name: string, fields: Fields): void {
  if (fields.flag('enabled') === false) return;
  const fill = (value: string): string => value.replace(/\{env:(\w+)\}/g, '${$1}');
  const [command, ...args] = fields.texts('command')?.map(fill) ?? [];
  const url = fields.text('url');
  fields.skip('type', ...(fields.data.oauth === false ? ['oauth'] : []));
  if (JSON.stringify(fields.data).includes('{file:'))
    note(draft, `mcp.${name}`, '{file:…} is not read: use a ${VARIABLE}');
  if (command)
    addServer(draft, name, {
      type: 'stdio',
      command,
      args: args.length > 0 ? args : undefined,
      env: mapEntries(fields.textMap('environment'), fill),
    });
  else if (url)
    addServer(draft, name, { type: 'http', url: fill(url), headers: mapEntries(fields.textMap('headers'), fill) });
  else note(draft, `mcp.${name}`, 'not carried over: it has no command or url of its own');
  fields.noteRest(draft);
}
