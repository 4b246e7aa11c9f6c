import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Env, WorkforceError } from '@agentworkforce/workload-router';
import { parse, TomlError } from 'smol-toml';
import { parseJsonLine } from '../journal.js';
import { readSettingsText, type Table, toOptionalString, toTable } from '../settings/settings-file.js';
import { readTextIfPresent } from '../text-files.js';

export const MANAGED_DEFAULTS = '/etc/codex/managed_config.toml';
/** These files outrank the command line. */
export const MANAGED_CONFIGS: string[] = ['/etc/codex/requirements.toml', MANAGED_DEFAULTS];

/** What the user's and the machine's Codex configuration means for a launch. */
export interface UserConfig {
  home: string;
  mcpServers: string[];
  developerInstructions: string;
  /** The administrator's file that turns off the launcher's hooks. */
  hooksDisabledBy: string | undefined;
  /** The servers of the managed config, which a launch cannot turn off. */
  managedServers: string[];
  /** The models that Codex last heard of from its default provider. */
  knownModels: string[] | undefined;
}

export function getCodexHome(env: Env): string {
  return resolve(env.CODEX_HOME || join(env.HOME ?? homedir(), '.codex'));
}

/** The machine's and the user's `config.toml`, lowest precedence first. */
export function listUserConfigs(env: Env): string[] {
  return ['/etc/codex/config.toml', join(getCodexHome(env), 'config.toml')];
}

export function readUserConfig(env: Env): UserConfig {
  const home = getCodexHome(env);
  const configs = listUserConfigs(env).map((path) => readConfig(path) ?? {});
  const { model_provider: provider = 'openai', developer_instructions: instructions }: Table = Object.assign(
    {},
    ...configs,
  );
  const cache = provider === 'openai' ? readTextIfPresent(join(home, 'models_cache.json')) : undefined;
  return {
    home,
    mcpServers: [...new Set(configs.flatMap((config) => Object.keys(toTable(config.mcp_servers))))],
    developerInstructions: toOptionalString(instructions) ?? '',
    hooksDisabledBy: MANAGED_CONFIGS.find((path) => disablesHooks(readConfig(path) ?? {})),
    managedServers: Object.keys(toTable(readConfig(MANAGED_DEFAULTS)?.mcp_servers)),
    knownModels: parseJsonLine<{ models?: { slug: string }[] }>(cache ?? '')?.models?.map(({ slug }) => slug),
  };
}

/** undefined when the file does not exist. */
export function readConfig(file: string): Table | undefined {
  const text = readSettingsText(file);
  try {
    return text === undefined ? undefined : parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The parser's own message quotes the file, which may hold secrets.
    const message = `Codex's configuration is not valid TOML: ${file}:${error.line}:${error.column}`;
    throw new WorkforceError('harness-config', message, { hint: 'Mend the file, then launch again.' });
  }
}

function disablesHooks(config: Table): boolean {
  const { hooks, codex_hooks: legacyHooks } = toTable(config.features);
  return config.allow_managed_hooks_only === true || (hooks ?? legacyHooks) === false;
}
