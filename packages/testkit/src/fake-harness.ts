import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFiles } from './scratch.js';

/** What a fake harness was started with. */
export interface HarnessCall {
  harness: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

export interface FakeHarness {
  /** The latest launch, or undefined when there was none. */
  call(): HarnessCall | undefined;
}

/** Codex's answer when it would run the launcher's hooks. */
const HOOK_LIST = JSON.stringify({
  id: 2,
  result: { data: [{ hooks: [{ source: 'sessionFlags', enabled: true, trustStatus: 'trusted' }] }] },
});

/** Puts programs named like the harnesses in `bin`. Each records how it was started, then runs the shell script. */
export function fakeHarness(bin: string, script = '', names: string[] = ['claude', 'codex', 'opencode']): FakeHarness {
  const record = join(bin, 'call');
  for (const name of names) {
    writeFiles(bin, {
      [name]: [
        '#!/bin/sh',
        'case "$1" in --version) echo 9.9.9; exit ;; mcp) echo "[]"; exit ;; esac',
        `[ "$1" = app-server ] && { echo '${HOOK_LIST}'; exit; }`,
        `printf '%s\\0' ${name} "$(pwd -P)" "$@" > '${record}.args'`,
        `env -0 > '${record}.env'`,
        script,
        '',
      ].join('\n'),
    });
    chmodSync(join(bin, name), 0o755);
  }
  return { call: () => (existsSync(`${record}.args`) ? readCall(record) : undefined) };
}

function readCall(record: string): HarnessCall {
  const fields = (suffix: string): string[] => readText(`${record}.${suffix}`).split('\0').slice(0, -1);
  const [harness = '', cwd = '', ...args] = fields('args');
  const pairs = fields('env').map((entry) => entry.split(/=(.*)/s, 2));
  return { harness, cwd, args, env: Object.fromEntries(pairs) };
}
