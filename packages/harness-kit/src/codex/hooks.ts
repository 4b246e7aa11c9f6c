import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Env } from '@agentworkforce/workload-router';
import type { HookProbe } from '../adapter.js';
import { type Hook, hooksByEvent, shellWord } from '../hooks.js';
import { parseJsonLine } from '../journal.js';
import { getCodexHome, MANAGED_CONFIGS } from './user-config.js';

const TIMEOUT_SECONDS = 600;

interface HookListResponse {
  id?: number;
  result?: { data?: { hooks?: { source: string; enabled: boolean; trustStatus: string }[] }[] };
}

/** Asks Codex's app server whether a hook that is defined as the launcher's are would be enabled and trusted. */
export function planCodexProbe(env: Env): HookProbe {
  const overrides = hookOverrides([{ event: 'PreToolUse', command: 'true' }]);
  const requests = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'agentworkforce', version: '1' } } },
    { id: 2, method: 'hooks/list', params: {} },
  ];
  return {
    args: ['app-server', ...[...overrides, 'features.plugins=false'].flatMap((override) => ['-c', override])],
    stdin: requests.map((request) => `${JSON.stringify(request)}\n`).join(''),
    configPaths: [
      ...MANAGED_CONFIGS,
      join(getCodexHome(env), 'cloud-config-bundle-cache.json'),
      '/Library/Managed Preferences',
    ],
    readResult({ stdout }) {
      const response = stdout
        .split('\n')
        .map((line) => parseJsonLine<HookListResponse>(line))
        .find((message) => message?.id === 2);
      const hooks = response?.result?.data?.[0]?.hooks ?? [];
      return (
        response &&
        hooks.some((hook) => hook.source === 'sessionFlags' && hook.enabled && hook.trustStatus === 'trusted')
      );
    },
  };
}

/** Overrides that define the hooks and trust these alone, for one launch. Codex skips a hook that it does not trust. */
export function hookOverrides(hooks: Hook[]): string[] {
  const trust: string[] = [];
  const definitions = hooksByEvent(hooks).map(([event, list]) => {
    const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const groups = list.map((hook, index) => {
      // Codex gives the command to the user's shell, which need not be a POSIX one.
      const command = `/bin/sh -c ${shellWord(hook.command)}`;
      const identity = {
        event_name: name,
        hooks: [{ async: false, command, timeout: TIMEOUT_SECONDS, type: 'command' }],
      };
      const hash = createHash('sha256').update(JSON.stringify(identity)).digest('hex');
      trust.push(`"/<session-flags>/config.toml:${name}:${index}:0"={enabled=true,trusted_hash="sha256:${hash}"}`);
      return `{hooks=[{type="command",command=${JSON.stringify(command)},timeout=${TIMEOUT_SECONDS}}]}`;
    });
    return `hooks.${event}=[${groups.join(',')}]`;
  });
  return ['features.hooks=true', ...definitions, `hooks.state={${trust.join(',')}}`];
}
