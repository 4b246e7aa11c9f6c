import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { HookProbe } from '../adapter.js';
import { shellWord } from '../hooks.js';
import { listFiles, readJsonSettings, toTable } from '../settings/settings-file.js';

const MANAGED_DIRECTORY =
  process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
const MANAGED_PREFERENCES = '/Library/Managed Preferences';

/** What an administrator's settings mean for a launch. Each string is the file that has the setting. */
export interface ManagedPolicy {
  hooksDisabledBy?: string;
  allowRulesDisabledBy?: string;
  /** Claude Code refuses `--plugin-dir`, and `--mcp-config` with a server. */
  sideloadingDisabledBy?: string;
  /** With `managed-mcp.json`, Claude Code starts these servers and accepts no others. */
  exclusiveServers?: { path: string; names: string[] };
}

/** The managed settings files, lowest precedence first. `remote-settings.json` caches the organization's settings. */
export function listManagedSettings(configDirectory: string): string[] {
  return [
    join(MANAGED_DIRECTORY, 'managed-settings.json'),
    ...listFiles(join(MANAGED_DIRECTORY, 'managed-settings.d'), '.json'),
    join(configDirectory, 'remote-settings.json'),
  ].filter((path) => existsSync(path));
}

export function readManagedPolicy(configDirectory: string): ManagedPolicy {
  const files = listManagedSettings(configDirectory).map((path) => ({ path, data: readJsonSettings(path) ?? {} }));
  const findEnablingFile = (key: string): string | undefined => {
    const file = files.findLast(({ data }) => key in data);
    const value = file?.data[key];
    // `strictPluginOnlyCustomization` may list the features that it restricts.
    return (Array.isArray(value) ? value.includes('hooks') : value) ? file?.path : undefined;
  };
  const serversPath = join(MANAGED_DIRECTORY, 'managed-mcp.json');
  const servers = readJsonSettings(serversPath);
  return {
    hooksDisabledBy: ['allowManagedHooksOnly', 'disableAllHooks', 'strictPluginOnlyCustomization']
      .map(findEnablingFile)
      .find(Boolean),
    sideloadingDisabledBy: findEnablingFile('disableSideloadFlags'),
    allowRulesDisabledBy: findEnablingFile('allowManagedPermissionRulesOnly'),
    exclusiveServers: servers && { path: serversPath, names: Object.keys(toTable(servers.mcpServers)) },
  };
}

/** Only a managed source outranks `--settings`, so without one there is nothing to probe. */
export function planClaudeProbe(configDirectory: string): HookProbe | undefined {
  const configPaths = [...listManagedSettings(configDirectory), MANAGED_PREFERENCES].filter((path) => existsSync(path));
  if (configPaths.length === 0) return undefined;
  const marker = 'hook-probe';
  const hook = { type: 'command', command: `: > ${shellWord(marker)}` };
  const settings = { disableAllHooks: false, hooks: { SessionStart: [{ hooks: [hook] }] } };
  return {
    args: ['--init-only', '--setting-sources', '', '--settings', JSON.stringify(settings)],
    configPaths,
    readResult: ({ hasExited, cwd }) => (hasExited ? existsSync(join(cwd, marker)) : undefined),
  };
}
