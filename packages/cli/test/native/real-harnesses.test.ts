import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, writeFiles } from '@agentworkforce/testkit';
import { HARNESSES, realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { execa } from 'execa';
import { expect, test } from 'vitest';

const REVIEWER =
  '---\nname: reviewer\ndescription: Reviews: "all" --- of it\ntools: Read, Grep\n---\nJudge the change.\n';

test.each(HARNESSES)(
  'an imported read-only reviewer is read-only on %s, and its preset takes effect',
  async (harness) => {
    const m = machine({ project: { '.claude/agents/reviewer.md': REVIEWER } });
    const userConfig =
      harness === 'opencode' ? { provider: { scripted: { models: { model: { temperature: true } } } } } : {};
    const model = await realHarness(m, harness, {
      steps: [{ write: 'a', contents: 'x' }, { shell: 'touch b' }],
      userConfig,
    });
    await m.cli(['import']);
    const argumentPresets = [
      { name: 'default' },
      { name: 'short', overrides: { max_tokens: 4321, temperature: 0.25, reasoning: 'low' } },
    ];
    writeFiles(m.project, { [`${PERSONAS}/tuned.json`]: { id: 'tuned', extends: 'reviewer', argumentPresets } });

    const { exitCode, stderr } = await m.cli([
      'run',
      'tuned',
      'Go',
      '--preset',
      'short',
      '--harness',
      harness,
      '--model',
      SCRIPTED_MODELS[harness],
    ]);
    await model.close();
    expect([exitCode, model.requests.length]).toEqual([0, 3]);
    expect(['a', 'b'].filter((name) => existsSync(join(m.project, name)))).toEqual([]);
    const [first] = model.requests;
    expect(first).toMatchObject({ effort: 'low', instructions: expect.stringContaining('Judge the change.') });
    const { max_tokens, temperature } = JSON.parse(first.raw);
    expect([max_tokens === 4321, temperature === 0.25]).toEqual([harness !== 'codex', harness === 'opencode']);
    expect([stderr.includes('maxOutputTokens'), stderr.includes('temperature')]).toEqual([
      harness === 'codex',
      harness !== 'opencode',
    ]);
  },
);

const NATIVE_RUNS = {
  claude: ['--print', '--agent', 'reviewer', '--model', SCRIPTED_MODELS.claude],
  opencode: ['run', '--agent', 'reviewer', '--title', 't', '--model', SCRIPTED_MODELS.opencode],
  codex: ['exec', '--model', SCRIPTED_MODELS.codex, '-'],
};

test.each(HARNESSES)('%s loads our export', async (harness) => {
  const persona = {
    id: 'reviewer',
    description: 'Reviews: "all" --- of it',
    systemPrompt: 'Judge the change.',
    color: 'cyan',
    harnessSettings: { reasoning: 'high' },
    permissions: { only: ['Read', 'Grep'] },
    skills: ['./style.md'],
  };
  const m = machine({
    project: {
      [`${PERSONAS}/r.json`]: persona,
      [`${PERSONAS}/style.md`]: '---\nname: style\ndescription: Style\n---\nBe plain.',
    },
  });
  const userConfig = harness === 'codex' ? { projects: { [m.project]: { trust_level: 'trusted' } } } : {};
  const model = await realHarness(m, harness, { userConfig });
  await m.cli(['export', 'reviewer', '--to', harness]);

  const env = { ...m.env, npm_config_offline: 'true' };
  const { stderr } = await execa(harness, NATIVE_RUNS[harness], { cwd: m.project, env, extendEnv: false, input: 'Go' });
  await model.close();
  const [{ instructions, tools, raw }] = model.requests;
  if (harness === 'codex') {
    // Codex offers an agent to the main one, by its description.
    expect(stderr).not.toContain('malformed');
    expect(raw).toContain('--- of it');
  } else {
    expect(instructions).toContain('Judge the change.');
    expect(
      tools
        .map((tool) => tool.toLowerCase())
        .filter((tool) => tool !== 'skill')
        .sort(),
    ).toEqual(['grep', 'read']);
  }
});
