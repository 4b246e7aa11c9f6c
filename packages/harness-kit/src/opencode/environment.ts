import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '@agentworkforce/workload-router';
import { parse } from 'jsonc-parser';
import { OFFLINE_MARK } from './offline-mark.js';
import { getConfigDirectory } from './settings.js';

export function finishOpencodeEnv(env: Record<string, string | undefined>, inherited: Env): void {
  delete env.OPENCODE_PURE;
  // With any plugin configured, OpenCode first waits for npm to install a package that ours does not need.
  const configDir = getConfigDirectory(env);
  if (!env.npm_config_offline && !existsSync(join(configDir, 'node_modules/@opencode-ai/plugin'))) {
    env.npm_config_offline = 'true';
    env[OFFLINE_MARK] = '1';
  }
  if (!inherited.OPENCODE_CONFIG_CONTENT) return;
  const merged = merge(parse(inherited.OPENCODE_CONFIG_CONTENT), parse(env.OPENCODE_CONFIG_CONTENT ?? '{}'));
  env.OPENCODE_CONFIG_CONTENT = JSON.stringify(merged);
}

function merge(user: unknown, own: unknown): unknown {
  if (Array.isArray(user) && Array.isArray(own)) return [...user, ...own];
  if (!isTable(user) || !isTable(own)) return own;
  return { ...user, ...Object.fromEntries(Object.entries(own).map(([key, value]) => [key, merge(user[key], value)])) };
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
