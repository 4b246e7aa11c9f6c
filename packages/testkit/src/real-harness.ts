import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { deepmerge } from 'deepmerge-ts';
import { stringify } from 'smol-toml';
import { CHECKOUT, type Machine } from './machine.js';
import { type Files, writeFiles } from './scratch.js';
import { type HarnessName, type ScriptedModel, type Step, scriptedModel } from './scripted-model.js';

export const HARNESSES: HarnessName[] = ['claude', 'codex', 'opencode'];

/** The made-up key with which each harness is logged in. */
export const SCRIPTED_LOGIN = 'made-up-login';

/** For each harness, a model that it knows and that the scripted model stands in for. */
export const SCRIPTED_MODELS: Record<HarnessName, string> = {
  claude: 'claude-sonnet-4-6',
  codex: 'gpt-6.2-sol',
  opencode: 'scripted/model',
};

/** The user's own settings of each harness, below the home folder. */
export const USER_CONFIG: Record<HarnessName, string> = {
  claude: '.claude/settings.json',
  codex: '.codex/config.toml',
  opencode: '.config/opencode/opencode.json',
};

export interface RealHarnessOptions {
  steps?: Step[];
  /** Merged into the user's own settings of the harness. */
  userConfig?: object;
}

/**
 * Installs the real harness on a scratch machine, logged in to a scripted model, and returns that model.
 *
 *     const model = await realHarness(m, 'codex', { steps: [{ shell: 'ls' }, { text: 'Hello' }] });
 *     await m.cli(['run', 'reviewer', 'Go', '--harness', 'codex']);
 */
export async function realHarness(
  machine: Machine,
  harness: HarnessName,
  { steps, userConfig = {} }: RealHarnessOptions = {},
): Promise<ScriptedModel> {
  const model = await scriptedModel(steps);
  const { env, config, files } = SETUPS[harness](`${model.url}/${harness}`, machine);
  const settings = deepmerge(config, userConfig);
  writeFiles(machine.home, { ...files, [USER_CONFIG[harness]]: harness === 'codex' ? stringify(settings) : settings });
  Object.assign(machine.env, env);

  const program = join(CHECKOUT, 'packages/testkit/node_modules', PROGRAMS[harness]);
  writeFiles(machine.bin, { [harness]: `#!/bin/sh\nexec '${program}' "$@"\n` });
  chmodSync(join(machine.bin, harness), 0o755);
  return model;
}

const PROGRAMS: Record<HarnessName, string> = {
  claude: '@anthropic-ai/claude-code/bin/claude.exe',
  codex: '@openai/codex/bin/codex.js',
  opencode: 'opencode-ai/bin/opencode.exe',
};

type Setup = (url: string, machine: Machine) => { env: Record<string, string>; config: object; files: Files };

const SETUPS: Record<HarnessName, Setup> = {
  claude: (url, { project }) => ({
    env: { ANTHROPIC_BASE_URL: url, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', CLAUDE_CODE_MAX_RETRIES: '0' },
    config: { apiKeyHelper: `echo ${SCRIPTED_LOGIN}` },
    files: {
      '.claude.json': { hasCompletedOnboarding: true, projects: { [project]: { hasTrustDialogAccepted: true } } },
    },
  }),
  codex: (url) => ({
    env: {},
    config: {
      model_provider: 'scripted',
      check_for_update_on_startup: false,
      analytics: { enabled: false },
      features: { plugins: false, apps: false },
      model_providers: {
        scripted: {
          name: 'scripted',
          base_url: `${url}/v1`,
          requires_openai_auth: true,
          supports_standalone_web_search: true,
          request_max_retries: 0,
          stream_max_retries: 0,
        },
      },
    },
    files: { '.codex/auth.json': { auth_mode: 'apikey', OPENAI_API_KEY: SCRIPTED_LOGIN } },
  }),
  opencode: (url) => {
    const options = { baseURL: `${url}/v1` };
    const login = { type: 'api', key: SCRIPTED_LOGIN };
    const model = { reasoning: true, cost: { input: 1, output: 2 } };
    return {
      env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1' },
      config: {
        // OpenCode adds this line to a file that lacks it.
        $schema: 'https://opencode.ai/config.json',
        provider: {
          scripted: { npm: '@ai-sdk/openai-compatible', options, models: { model, unpriced: {} } },
          opencode: { options },
        },
      },
      files: { '.local/share/opencode/auth.json': { scripted: login, opencode: login } },
    };
  },
};
