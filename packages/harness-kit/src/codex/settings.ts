import { basename, join } from 'node:path';
import { CODEX_SANDBOX_MODES, type Env, parseRule, serverInRules } from '@agentworkforce/workload-router';
import type { PolicyRule } from '../permissions/policy.js';
import {
  createSettingsError,
  findComponents,
  listFiles,
  matchKeyword,
  readSettingsText,
  type SettingsContext,
  type SettingsFile,
  type Table,
  toOptionalString,
  toStringList,
  toTable,
  type UserModel,
} from '../settings/settings-file.js';
import { APPROVAL_RULES_FILE } from './approval.js';
import { type PermissionProfile, readPermissionProfile } from './permission-profile.js';
import { parseRulesFile, type RuleValue } from './rules-file.js';
import { getCodexHome, listUserConfigs, readConfig } from './user-config.js';

/** The `nativeSettings` of a `config.toml`. */
export type CodexSettings = { isReadOnly: boolean; disablesNetwork: boolean; profile?: PermissionProfile };

const MAX_ALTERNATIVES = 10_000;
const LISTS = new Map<unknown, 'allow' | 'ask' | 'deny'>([
  ['allow', 'allow'],
  ['prompt', 'ask'],
  ['forbidden', 'deny'],
  ['deny', 'deny'],
]);
const WEB_SEARCH_MODES = ['disabled', 'cached', 'indexed', 'live'];
/** Providers that Codex ships for local models. */
const LOCAL_PROVIDERS = ['ollama', 'lmstudio'];

export function readCodexProjectSettings(directory: string, context: SettingsContext): SettingsFile[] {
  return [
    ...readConfigSettings(join(directory, '.codex/config.toml'), context, 'project'),
    ...listFiles(join(directory, '.codex/rules'), '.rules').map(readRules),
  ];
}

export function readCodexUserSettings(context: SettingsContext): SettingsFile[] {
  const ruleFiles = listFiles(join(getCodexHome(context.env), 'rules'), '.rules').flatMap((path) => {
    try {
      return basename(path) === APPROVAL_RULES_FILE ? [] : readRules(path);
    } catch {
      // Codex evaluates the user's files itself, including the Starlark that this parser rejects.
      return [];
    }
  });
  return [...listUserConfigs(context.env).flatMap((path) => readConfigSettings(path, context, 'user')), ...ruleFiles];
}

export function readCodexModel(env: Env): UserModel {
  const files = listUserConfigs(env).map((path) => ({ path, data: readConfig(path) ?? {} }));
  const {
    model,
    model_provider: provider = 'openai',
    openai_base_url: baseUrl,
  } = Object.assign({}, ...files.map(({ data }) => data)) as Table;
  const name = toOptionalString(model);
  const hasProvider = provider !== 'openai' || baseUrl !== undefined;
  return {
    name,
    source: files.findLast(({ data }) => data[name ? 'model' : 'model_provider'])?.path,
    overridesProfile: name ? hasProvider : LOCAL_PROVIDERS.some((each) => each === provider),
  };
}

function readConfigSettings(path: string, context: SettingsContext, scope: 'project' | 'user'): SettingsFile[] {
  const data = readConfig(path);
  if (!data) return [];
  const profile = readPermissionProfile(data, scope);
  const denied = Object.entries(toTable(data.mcp_servers)).flatMap(([name, server]) =>
    toStringList(toTable(server).disabled_tools, `mcp_servers.${name}.disabled_tools`, path).map(
      (tool) => `mcp__${serverInRules(name)}__${tool}`,
    ),
  );
  const deny = denied.filter((rule) => context.servers.some((name) => rule.startsWith(`mcp__${name}__`)));
  const warnings: string[] = [];
  if (matchKeyword(data.web_search, 'web_search', WEB_SEARCH_MODES, warnings) === 'disabled') deny.push('WebSearch');
  if (toTable(data.agents).enabled === false) deny.push('Agent');
  if (toTable(data.features).shell_tool === false) deny.push('Bash');
  const isReadOnly =
    matchKeyword(data.sandbox_mode, 'sandbox_mode', CODEX_SANDBOX_MODES, warnings) === 'read-only' ||
    profile?.isReadOnly === true;
  const disablesNetwork = toTable(data.sandbox_workspace_write).network_access === false;
  return [
    {
      path,
      deny: [
        // A persona's server replaces the file's server of that name, so Codex does not apply `disabled_tools`.
        ...deny.map(
          (text): PolicyRule => ({ ...parseRule(text), ...(text.startsWith('mcp__') && { isNative: false }) }),
        ),
        ...(profile?.deny ?? []),
      ],
      warnings,
      defaultMode: isReadOnly ? 'default' : undefined,
      nativeSettings: { isReadOnly, disablesNetwork, profile } satisfies CodexSettings,
      components: findComponents(data, {
        developer_instructions: 'instructions',
        mcp_servers: 'mcpServers',
        hooks: 'hooks',
      }),
    },
  ];
}

function readRules(path: string): SettingsFile {
  const lists: Record<'allow' | 'ask' | 'deny', string[]> = { allow: [], ask: [], deny: [] };
  for (const { name, positional, named } of parseRulesFile(readSettingsText(path) ?? '', path)) {
    if (name === 'host_executable') continue;
    const decision = named.get('decision') ?? positional[name === 'network_rule' ? 2 : 1] ?? 'allow';
    const subject = named.get(name === 'network_rule' ? 'host' : 'pattern') ?? positional[0];
    const list = LISTS.get(decision);
    if (!list) throw createSettingsError(path, `expected decision to be allow, prompt or forbidden in ${name}`);
    if (name === 'network_rule' && typeof subject === 'string') {
      lists[list].push(`WebFetch(domain:${subject})`);
    } else if (name === 'prefix_rule' && Array.isArray(subject) && subject.length > 0) {
      // In a persona's rule `*` is a wildcard and a space separates words, which would widen an allow rule.
      const prefixes = expandPattern(subject, path).filter(
        (words) => list !== 'allow' || !/[*\s]/.test(words.join('')),
      );
      lists[list].push(...prefixes.map((words) => `Bash(${words.join(' ')} *)`));
    } else {
      throw createSettingsError(path, `expected prefix_rule with a pattern or network_rule with a host, got ${name}`);
    }
  }
  return { path, allow: lists.allow, ask: lists.ask.map(parseRule), deny: lists.deny.map(parseRule) };
}

/** An element that is a list stands for any one of its strings. */
function expandPattern(pattern: RuleValue[], path: string): string[][] {
  let prefixes: string[][] = [[]];
  for (const element of pattern) {
    const alternatives = toStringList(element, 'each element of pattern', path);
    if (prefixes.length * alternatives.length > MAX_ALTERNATIVES)
      throw createSettingsError(path, `a pattern has more than ${MAX_ALTERNATIVES} alternatives`);
    prefixes = prefixes.flatMap((prefix) => alternatives.map((word) => [...prefix, word]));
  }
  return prefixes;
}
