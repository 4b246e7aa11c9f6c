import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import {
  type CODEX_APPROVAL_POLICIES,
  type CodexSandboxMode,
  expandPath,
  isInside,
} from '@agentworkforce/workload-router';
import { compact, type Draft, isTable, mapEntries, newDraft, nonEmpty, note, type Source } from '../draft.js';
import { Fields, invalidAgent } from './fields.js';
import { readHooks } from './hooks.js';
import {
  addNamedSkill,
  addServer,
  addSettings,
  addSkill,
  EVERYDAY_TOOLS,
  serverRule,
  setEffort,
  setModel,
} from './settings.js';
import { nameOfFile, readData, readPrompt } from './syntax.js';

type Table = Record<string, unknown>;

export function isCodexFile(data: Table): boolean {
  const keys = [
    'developer_instructions',
    'model_instructions_file',
    'model_reasoning_effort',
    'sandbox_mode',
    'approval_policy',
    'mcp_servers',
    'profiles',
    'agents',
  ];
  return keys.some((key) => key in data) || typeof data.model === 'string';
}

/** An agent or a profile, or each profile and role that a `config.toml` holds. Each is read when it is called. */
export function readCodex(source: Source, data: Table, isNamed: boolean): (() => Draft)[] {
  const { profiles, agents, profile: _, ...base } = data;
  const tablesOf = (value: unknown): [string, Table][] =>
    Object.entries(isTable(value) ? value : {}).filter((entry): entry is [string, Table] => isTable(entry[1]));
  const inside = [
    ...tablesOf(profiles).map(
      ([name, own]) =>
        () =>
          readAgent(source, { ...base, ...own, name }),
    ),
    ...tablesOf(agents).map(
      ([name, role]) =>
        () =>
          readRole(source, name, role),
    ),
  ];
  if (basename(source.path) === 'config.toml' && (inside.length > 0 || !isNamed)) return inside;
  if (inside.length > 0 && !('developer_instructions' in data)) return inside;
  return [() => readAgent(source, data)];
}

function readRole(source: Source, name: string, { config_file: file, ...role }: Table): Draft {
  if (typeof file !== 'string') return readAgent(source, { name, ...role });
  const path = expandPath(file, dirname(source.path), source.locations.userHome);
  if (existsSync(path) && !isInside(realpathSync(path), source.root))
    throw invalidAgent(`agents.${name}.config_file is outside ${source.root}`);
  return readAgent({ ...source, path }, { name, ...role, ...new Fields(readData(path)).data });
}

function readAgent(source: Source, data: Table): Draft {
  const fields = new Fields(data);
  const draft = newDraft('codex', source, fields.text('name') ?? nameOfFile(source.path));
  const { persona } = draft;
  persona.description = fields.text('description');
  setModel(draft, 'codex', fields.text('model'));
  setEffort(draft, 'model_reasoning_effort', fields.text('model_reasoning_effort'));
  const prompts = [instructionsFile(draft, source, fields), fields.text('developer_instructions')?.trim()];
  persona.systemPrompt = prompts.filter(Boolean).join('\n\n');

  const approval = isTable(data.approval_policy) ? undefined : fields.text('approval_policy');
  const search = fields.text('web_search');
  addSettings(draft, {
    sandboxMode: fields.text('sandbox_mode') as CodexSandboxMode | undefined,
    approvalPolicy: approval as (typeof CODEX_APPROVAL_POLICIES)[number] | undefined,
    workspaceWriteNetworkAccess: fields.table('sandbox_workspace_write').flag('network_access'),
    webSearch: search === 'live' || search === 'disabled' ? search === 'live' : undefined,
  });
  if (search && search !== 'live' && search !== 'disabled')
    note(draft, 'web_search', `${search} became the harness's default`);
  readServers(draft, fields.table('mcp_servers'));
  const delegates = fields.table('agents').flag('enabled');
  const denied = [...(persona.permissions?.deny ?? []), ...(delegates === false ? ['Agent'] : [])];
  persona.permissions = compact({ ...persona.permissions, deny: nonEmpty(denied) });
  readSkills(draft, source, [fields.table('skills').take('config') ?? []].flat());
  persona.hooks = readHooks(draft, fields.take('hooks'));
  fields.noteRest(draft);
  return draft;
}

function instructionsFile(draft: Draft, { path }: Source, fields: Fields): string | undefined {
  const file = fields.text('model_instructions_file');
  if (file === undefined) return undefined;
  const text = readPrompt(resolve(dirname(path), file), draft.reach);
  if (text === undefined)
    throw invalidAgent(`model_instructions_file must name a Markdown or text file in ${draft.reach[0]}`);
  note(draft, 'model_instructions_file', "it is added to the harness's own prompt, and no longer replaces it");
  return text;
}

function readServers(draft: Draft, servers: Fields): void {
  const [offered, denied]: [string[], string[]] = [[], []];
  let isLimited = false;
  for (const [name, server] of servers.tables()) {
    if (server.flag('enabled') === false) {
      server.skip(...Object.keys(server.data));
      continue;
    }
    readCodexServer(draft, name, server);
    const rulesOf = (key: string): string[] | undefined =>
      server.texts(key)?.map((tool) => `${serverRule(name)}__${tool}`);
    const enabled = rulesOf('enabled_tools');
    isLimited ||= enabled !== undefined;
    offered.push(...(enabled ?? [serverRule(name)]));
    denied.push(...(rulesOf('disabled_tools') ?? []));
  }
  draft.persona.permissions = { only: isLimited ? [...EVERYDAY_TOOLS, ...offered] : undefined, deny: denied };
}

export function readCodexServer(draft: Draft, name: string, server: Fields): void {
  const reference = (variable: string): string => `\${${variable}}`;
  const [command, url] = [server.text('command'), server.text('url')];
  if (command) {
    const passed = (server.texts('env_vars') ?? []).map((variable) => [variable, reference(variable)]);
    const env = compact({ ...Object.fromEntries(passed), ...server.textMap('env') });
    addServer(draft, name, { type: 'stdio', command, args: server.texts('args'), env });
  } else if (url) {
    const token = server.text('bearer_token_env_var');
    const headers = compact({
      ...server.textMap('http_headers'),
      ...mapEntries(server.textMap('env_http_headers'), reference),
      ...(token && { Authorization: `Bearer ${reference(token)}` }),
    });
    addServer(draft, name, { type: 'http', url, headers });
  } else {
    note(draft, `mcp_servers.${name}`, 'not carried over: it has no command or url of its own');
  }
}

function readSkills(draft: Draft, source: Source, entries: unknown[]): void {
  for (const skill of entries.map((entry) => new Fields(entry, 'skills.config'))) {
    const [written, name] = [skill.text('path'), skill.text('name')];
    const path = expandPath(written ?? '', dirname(source.path), source.locations.userHome).replace(/\/SKILL\.md$/, '');
    if (skill.flag('enabled') === false) {
      note(
        draft,
        'skills.config',
        `${name ?? basename(path)} is not turned off: a persona cannot hide one of your own skills`,
      );
    } else if (written && isInside(path, source.root) && existsSync(`${path}/SKILL.md`)) {
      addSkill(draft, path);
    } else {
      addNamedSkill(draft, name ?? basename(path), source, ['.agents/skills', '.codex/skills']);
    }
  }
}
