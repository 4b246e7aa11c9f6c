import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Env, matchesWildcards, parseDataFile, parseRule } from '@agentworkforce/workload-router';
import { parseJsonLine } from '../journal.js';
import type { PolicyRule } from '../permissions/policy.js';
import {
  createSettingsError,
  findComponents,
  isTable,
  parseJsonSettings,
  readSettingsText,
  type SettingsContext,
  type SettingsFile,
  type Table,
  toOptionalString,
  toTable,
  type UserModel,
} from '../settings/settings-file.js';
import { readTextIfPresent } from '../text-files.js';
import { type Action, isCatchAll, OPENCODE_KEYS, type OpencodeRule, rulesIn, selectServerRules } from './rule-list.js';

export const PROJECT_CONFIGS: string[] = [
  'opencode.json',
  'opencode.jsonc',
  '.opencode/opencode.json',
  '.opencode/opencode.jsonc',
];

const STRENGTH: Record<Action, number> = { allow: 0, ask: 1, deny: 2 };
/** The provider of the built-in profiles' models. */
const PROFILE_PROVIDER = 'opencode';

interface ConfigFile {
  path: string;
  data: Table;
}

interface OrderedRule {
  rule: PolicyRule;
  action: Action;
}

export function readOpencodeProjectSettings(directory: string, context: SettingsContext): SettingsFile[] {
  const configs = readConfigs(
    PROJECT_CONFIGS.map((name) => join(directory, name)),
    context.env,
  );
  const agentName = findDefaultAgent(configs);
  const agentFiles = ['agent', 'agents'].flatMap(
    (name) => readFrontMatter(join(directory, '.opencode', name, `${agentName}.md`)) ?? [],
  );
  return [...configs, ...agentFiles].map((config) => convertConfig(config, agentName, context));
}

/** The user's allow rules are left out: a persona decides what runs without asking. */
export function readOpencodeUserSettings(context: SettingsContext): SettingsFile[] {
  const configs = readUserConfigs(context.env);
  const agentName = findDefaultAgent(configs);
  return configs.map((config) => ({ ...convertConfig(config, agentName, context), allow: [] }));
}

export function readDefaultAgent(env: Env): string {
  return findDefaultAgent(readUserConfigs(env));
}

export function readOpencodeModel(env: Env): UserModel {
  const configs = readUserConfigs(env);
  const config = configs.findLast(({ data }) => toOptionalString(data.model));
  const name = toOptionalString(config?.data.model);
  if (name) return { name, source: config?.path, overridesProfile: !name.startsWith(`${PROFILE_PROVIDER}/`) };
  const loginPath = join(env.XDG_DATA_HOME || join(env.HOME ?? homedir(), '.local/share'), 'opencode/auth.json');
  const logins = parseJsonLine<Table>(readTextIfPresent(loginPath)?.trim() ?? '') ?? {};
  const providers = [logins, ...configs.map(({ data }) => toTable(data.provider))].flatMap(Object.keys);
  const hasProfileProvider = providers.includes(PROFILE_PROVIDER) || Boolean(env.OPENCODE_API_KEY);
  return { source: "OpenCode's own providers", overridesProfile: providers.length > 0 && !hasProfileProvider };
}

export function getConfigDirectory(env: Env): string {
  return join(env.XDG_CONFIG_HOME || join(env.HOME ?? homedir(), '.config'), 'opencode');
}

/** Lowest precedence first. */
function readUserConfigs(env: Env): ConfigFile[] {
  const managedDirectory = process.platform === 'darwin' ? '/Library/Application Support/opencode' : '/etc/opencode';
  const listConfigs = (directory: string | undefined): string[] =>
    directory ? ['opencode.json', 'opencode.jsonc'].map((name) => join(directory, name)) : [];
  const paths = [
    join(getConfigDirectory(env), 'config.json'),
    ...listConfigs(getConfigDirectory(env)),
    ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
    ...listConfigs(join(env.HOME ?? homedir(), '.opencode')),
    ...listConfigs(env.OPENCODE_CONFIG_DIR),
  ];
  const inline = env.OPENCODE_CONFIG_CONTENT;
  return [
    ...readConfigs(paths, env),
    ...(inline ? [parseConfig('OPENCODE_CONFIG_CONTENT', inline, env)] : []),
    ...readConfigs(listConfigs(managedDirectory), env),
  ];
}

function readConfigs(paths: string[], env: Env): ConfigFile[] {
  return paths.flatMap((path) => {
    const text = readSettingsText(path);
    return text === undefined ? [] : parseConfig(path, text, env);
  });
}

/**
 * OpenCode substitutes `{env:NAME}` before it parses a file. Only `model` is substituted here, because the rules are
 * printed, and a variable may hold a secret.
 */
function parseConfig(path: string, text: string, env: Env): ConfigFile {
  const data = parseJsonSettings(text.replace(/(?<=":\s{0,8})\{env:\w+\}/g, 'null'), path);
  const model = toOptionalString(data.model)?.replace(/\{env:(\w+)\}/g, (_, name: string) => env[name] ?? '');
  return { path, data: { ...data, model } };
}

function readFrontMatter(path: string): ConfigFile | undefined {
  const [, head] = /^\s*---[ \t]*\r?\n([\s\S]*?)\n---/.exec(readSettingsText(path) ?? '') ?? [];
  // Other keys may hold prose that is not valid YAML.
  const yaml = head?.match(/^(permission|tools):.*(\r?\n([ \t#].*|(?=\r?\n)))*/gm)?.join('\n');
  if (!yaml) return undefined;
  const { value, problems } = parseDataFile('front-matter.yaml', yaml, isTable);
  if (!value) throw createSettingsError(path, problems[0]?.message ?? 'invalid front matter');
  return { path, data: value };
}

/** The agent that the bare harness would run, whose rules follow the top-level ones. */
function findDefaultAgent(configs: ConfigFile[]): string {
  return configs.map(({ data }) => toOptionalString(data.default_agent)).findLast(Boolean) ?? 'build';
}

function convertConfig({ path, data }: ConfigFile, agentName: string, { servers }: SettingsContext): SettingsFile {
  let rules: OpencodeRule[];
  try {
    rules = [data, toTable(toTable(data.agent)[agentName])].flatMap(rulesIn);
  } catch (error) {
    throw createSettingsError(path, (error as Error).message);
  }
  const lists = [
    ...OPENCODE_KEYS.map(([key, tool, subject]) => selectToolRules(rules, key, tool, subject)),
    ...servers.map((server) => selectMcpRules(rules, `mcp__${server}`)),
  ];
  const restrictionLists = [...lists, selectExternalRules(rules)];
  const allowed = lists.flat().filter(({ action, rule }) => action === 'allow' && /^(Bash|Web|mcp__)/.test(rule.tool));
  return {
    path,
    deny: restrictionLists.flatMap((list) => selectRestrictions(list, 'deny')),
    ask: restrictionLists.flatMap((list) => selectRestrictions(list, 'ask')),
    allow: allowed.map(({ rule }) => rule.text),
    defaultMode: data.default_agent === 'plan' ? 'plan' : undefined,
    components: findComponents(data, {
      instructions: 'instructions',
      command: 'commands',
      agent: 'agents',
      plugin: 'hooks',
      mcp: 'mcpServers',
    }),
  };
}

/** The last rule for every call of a tool, and the narrower rules after it. Earlier rules have no effect. */
function selectToolRules(all: OpencodeRule[], key: string, tool: string, subjectKind?: string): OrderedRule[] {
  // A `tools` switch that is true only offers the tool.
  const rules = all.filter((rule) => matchesWildcards(rule.key, key) && !(rule.isSwitch && rule.action === 'allow'));
  return rules.slice(Math.max(rules.findLastIndex(isCatchAll), 0)).flatMap((each): OrderedRule | [] => {
    const { pattern, action } = each;
    if (isCatchAll(each)) return { rule: parseRule(tool), action };
    // A persona's rules have no pattern for this tool, so a restriction covers all of its calls.
    if (!subjectKind) return action === 'allow' ? [] : { rule: parseRule(tool), action };
    const subject = action === 'allow' ? pattern : pattern.replaceAll('?', '*');
    const rule: PolicyRule = { text: `${tool}(${pattern})`, tool, subject };
    return { rule: subjectKind === 'path' ? { ...rule, pathSyntax: 'wildcard' } : rule, action };
  });
}

function selectMcpRules(all: OpencodeRule[], tool: string): OrderedRule[] {
  const { base, exceptions } = selectServerRules(all, tool);
  const rules = [...(base ? [{ rule: tool, action: base.action }] : []), ...exceptions];
  return rules.map(({ rule, action }) => ({ rule: parseRule(rule), action }));
}

/** `Read(path)` restricts edits too. */
function selectExternalRules(all: OpencodeRule[]): OrderedRule[] {
  return all
    .filter(({ key }) => key === 'external_directory')
    .map(({ pattern, action }) => ({
      rule: { text: `external_directory(${pattern})`, tool: 'Read', subject: pattern, pathSyntax: 'external' },
      action,
    }));
}

/** The last match wins, so each weaker rule after a restriction is an exception to it. */
function selectRestrictions(rules: OrderedRule[], action: Action): PolicyRule[] {
  return rules.flatMap((each, index) => {
    if (each.action !== action) return [];
    const exceptions = rules.slice(index + 1).filter((later) => STRENGTH[later.action] < STRENGTH[action]);
    return { ...each.rule, exceptions: exceptions.map(({ rule }) => rule) };
  });
}
