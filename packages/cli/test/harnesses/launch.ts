import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS } from '@agentworkforce/testkit';
import { realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { execa } from 'execa';

const BARE_ARGS = {
  claude: ['--print', '--model', SCRIPTED_MODELS.claude],
  codex: ['exec', '--model', SCRIPTED_MODELS.codex],
  opencode: ['run', '--title', 'bare', '--model', SCRIPTED_MODELS.opencode],
};

export type HarnessSetup = Awaited<ReturnType<typeof setUpHarness>>;
export type RunResult = Awaited<ReturnType<HarnessSetup['runPersona']>>;

/** A machine with the real harness and the persona `dev` in the user's own layer, which needs no consent. */
export async function setUpHarness(
  harness,
  { persona = {}, project = {}, home = {}, steps = {}, userConfig = {} } = {},
) {
  const dev = { id: 'dev', harness, model: SCRIPTED_MODELS[harness], ...persona };
  const m = machine({ project, home: { [`${PERSONAS}/dev.json`]: dev, ...home } });
  const config = typeof userConfig === 'function' ? userConfig(m) : userConfig;
  const model = await realHarness(m, harness, { steps: Object.values(steps), userConfig: config });
  return {
    m,
    model,
    getResult: (name) => model.resultOf(steps[name]),
    hasFile: (path) => existsSync(join(m.project, path)),
    async runPersona(args = [], options = {}) {
      const { stdout, stderr } = await m.cli(['run', 'dev', 'Do the task.', '--json', ...args], options);
      if (!stdout) throw new Error(stderr);
      return { ...JSON.parse(stdout), stderr };
    },
    runBare: () =>
      execa(harness, [...BARE_ARGS[harness], 'Do the task.'], {
        cwd: m.project,
        env: { ...m.env, PWD: m.project, npm_config_offline: 'true' },
        extendEnv: false,
        stdin: 'ignore',
      }),
  };
}

/** The distinct `MARK_…` words in a text. */
export function listMarks(text) {
  return [...new Set(text.match(/MARK_\w+/g))].sort();
}
