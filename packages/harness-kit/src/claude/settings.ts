import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  type Env,
  isRuleSyntax,
  PERMISSION_MODES,
  type PermissionMode,
  parseRule,
  type Rule,
} from '@agentworkforce/workload-router';
import type { PolicyRule } from '../permissions/policy.js';
import {
  createSettingsError,
  findComponents,
  isTable,
  matchKeyword,
  type RestrictiveMode,
  readJsonSettings,
  type SettingsContext,
  type SettingsFile,
  type Table,
  toOptionalString,
  toStringList,
  toTable,
  type UserModel,
} from '../settings/settings-file.js';
import { listManagedSettings } from './managed.js';
import { convertRule, formatRule, type RuleBases } from './path-rules.js';

export const PROJECT_SETTINGS: string[] = ['.claude/settings.json', '.claude/settings.local.json'];

const MODES = new Map<unknown, RestrictiveMode>([
  ['plan', 'plan'],
  ['dontAsk', 'dontAsk'],
  ['default', 'default'],
  ['manual', 'default'],
]);
const RESTRICTING_SWITCHES = [
  'blockReadsOutsideWorkingDirectories',
  'blockWritesOutsideWorkingDirectories',
  'denyInsteadOfPrompting',
];
const PROVIDER_VARIABLE = /^(ANTHROPIC_BASE_URL|CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_\w+))$/;

export function getConfigDirectory(env: Env): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(env.HOME ?? homedir(), '.claude'));
}

export function readClaudeProjectSettings(directory: string, { projectRoot, env }: SettingsContext): SettingsFile[] {
  const bases = { projectRoot, home: env.HOME ?? homedir(), settingsRoot: directory, cwd: directory };
  return PROJECT_SETTINGS.flatMap((name) => readSettingsFile(join(directory, name), bases) ?? []);
}

/** Claude Code loads these files itself, so their allow rules and other settings need not be passed on. */
export function readClaudeUserSettings({ projectRoot, cwd, env }: SettingsContext): SettingsFile[] {
  const configDirectory = getConfigDirectory(env);
  const bases = { projectRoot, home: env.HOME ?? homedir(), settingsRoot: configDirectory, cwd };
  return [...listManagedSettings(configDirectory), join(configDirectory, 'settings.json')].flatMap((path) => {
    const file = readSettingsFile(path, bases);
    return file ? { ...file, allow: [], nativeSettings: undefined, warnings: [] } : [];
  });
}

/** An alias such as `sonnet` resolves on every provider, so only a named model overrides the profile's. */
export function readClaudeModel(env: Env): UserModel {
  const path = join(getConfigDirectory(env), 'settings.json');
  const settings = readJsonSettings(path) ?? {};
  const variables = { ...env, ...toTable(settings.env) };
  const fromVariable = toOptionalString(variables.ANTHROPIC_MODEL);
  if (fromVariable) return { name: fromVariable, source: 'ANTHROPIC_MODEL', overridesProfile: true };
  const name = toOptionalString(settings.model);
  const hasProvider = Object.entries(variables).some(([key, value]) => PROVIDER_VARIABLE.test(key) && value);
  return name ? { name, source: path, overridesProfile: hasProvider } : { overridesProfile: false };
}

function readSettingsFile(path: string, bases: RuleBases): SettingsFile | undefined {
  const data = readJsonSettings(path);
  if (!data) return undefined;
  const permissions = data.permissions ?? {};
  if (!isTable(permissions)) throw createSettingsError(path, 'expected permissions to be an object');
  const sandbox = toTable(data.sandbox);
  const readList = (list: string): string[] =>
    toStringList(permissions[list], `permissions.${list}`, path).map((text) => text.trim());
  const warnings = [...readList('deny'), ...readList('ask')]
    .filter((text) => !isEffective(text))
    .map((text) => `"${text}" is not a valid rule, and Claude Code ignores it too`);
  const disabledModes: PermissionMode[] = [];
  if (permissions.disableBypassPermissionsMode === 'disable') disabledModes.push('bypassPermissions');
  if ([permissions.disableAutoMode, data.disableAutoMode].includes('disable')) disabledModes.push('auto');
  return {
    path,
    deny: [...convertRestrictions(readList('deny'), 'deny', bases), ...convertSandboxPaths(sandbox, path, bases)],
    ask: convertRestrictions(readList('ask'), 'ask', bases),
    allow: readList('allow')
      .filter(isRuleSyntax)
      .map((text) => formatRule(convertRule(text, 'allow', bases))),
    defaultMode: MODES.get(
      matchKeyword(
        permissions.defaultMode,
        'permissions.defaultMode',
        [...PERMISSION_MODES, 'dontAsk', 'manual'],
        warnings,
      ),
    ),
    disabledModes,
    nativeSettings: pickRestrictingSettings(permissions, sandbox),
    sandboxesCommands: sandbox.enabled === true,
    components: findComponents(data, { hooks: 'hooks' }),
    warnings,
  };
}

/** Claude Code skips a malformed rule, and a `WebFetch` rule that names no domain. */
function isEffective(text: string): boolean {
  const { tool, subject } = parseRule(text);
  return (text === '*' || isRuleSyntax(text)) && !(tool === 'WebFetch' && subject && !subject.startsWith('domain:'));
}

function convertRestrictions(texts: string[], list: 'ask' | 'deny', bases: RuleBases): PolicyRule[] {
  const rules = texts.filter(isEffective).map(parseRule);
  const isNegation = ({ tool, subject }: Rule): boolean => tool !== 'Bash' && subject?.startsWith('!') === true;
  return rules.flatMap((rule, index) => {
    if (isNegation(rule)) return [];
    // A negation applies to the relative patterns that precede it in the same list.
    const negations = rules
      .slice(index + 1)
      .filter((later) => later.tool === rule.tool && isNegation(later) && /^[^/~]/.test(rule.subject ?? ''))
      .map(({ subject = '' }) => subject.replace(/^!\.\//, '!'));
    const needsShellCheck = list === 'ask' && /^(?:Read|Edit)\(/.test(rule.text);
    return {
      ...convertRule(rule.text, list, bases),
      isNative: true,
      ...(needsShellCheck && { needsShellCheck }),
      ...(negations.length > 0 && { negations }),
    };
  });
}

/** In `sandbox.filesystem`, `/x` is absolute. */
function convertSandboxPaths(sandbox: Table, path: string, bases: RuleBases): PolicyRule[] {
  if (sandbox.enabled !== true) return [];
  return Object.entries({ denyRead: 'Read', denyWrite: 'Edit' }).flatMap(([key, tool]) =>
    toStringList(toTable(sandbox.filesystem)[key], `sandbox.filesystem.${key}`, path).map((pattern) => {
      const subject = /^[/~]/.test(pattern) ? pattern.replace(/^\/+/, '//') : join('/', pattern);
      return { ...convertRule(`${tool}(${subject})`, 'deny', bases), text: `${tool}(${pattern})`, isNative: true };
    }),
  );
}

/** Leaves out whatever would loosen the user's settings, such as `excludedCommands` and `allowedDomains`. */
function pickRestrictingSettings(permissions: Table, sandbox: Table): Table {
  const switches = RESTRICTING_SWITCHES.filter((key) => permissions[key] === true).map((key) => [key, true]);
  if (permissions.disableBypassPermissionsMode === 'disable')
    switches.push(['disableBypassPermissionsMode', 'disable']);
  if (permissions.disableAutoMode === 'disable') switches.push(['disableAutoMode', 'disable']);
  if (sandbox.enabled !== true) return { permissions: Object.fromEntries(switches) };
  const deniedDomains = [toTable(sandbox.network).deniedDomains].flat().filter(toOptionalString);
  return {
    permissions: Object.fromEntries(switches),
    sandbox: {
      enabled: true,
      autoAllowBashIfSandboxed: false,
      network: { deniedDomains },
      ...(sandbox.failIfUnavailable === true && { failIfUnavailable: true }),
      ...(sandbox.allowUnsandboxedCommands === false && { allowUnsandboxedCommands: false }),
    },
  };
}
