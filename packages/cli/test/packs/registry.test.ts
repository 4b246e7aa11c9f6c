import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { machine, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { registry } from '@agentworkforce/testkit/registry';
import { expect, onTestFinished, test } from 'vitest';
import { createManifest, createProjectReaders, REVIEWER, renderSkill } from './fixtures.js';

test('a pack is published, installed, edited, published again, updated and launched', async () => {
  const npm = await registry();
  onTestFinished(npm.close);
  const [author, user] = [machine(), machine()];
  for (const client of [author, user]) npm.logIn(client);
  const { persona, personas, listInstalled, lock } = createProjectReaders(user);
  const scripts = Object.fromEntries(
    ['prepack', 'prepare', 'prepublishOnly', 'postinstall'].map((name) => [name, `touch ${author.root}/script-ran`]),
  );
  const publish = async (version, reviewer) => {
    writeFiles(author.project, {
      'package.json': createManifest(version, { scripts, description: 'Reviewers for Acme.' }),
      'personas/reviewer.json': reviewer,
      'personas/release-runner.json': { id: 'release-runner' },
      'skills/notes/SKILL.md': renderSkill('notes'),
    });
    expect((await author.cli(['publish', '--access', 'public'])).stdout).toContain(
      `Published @acme/personas@${version}`,
    );
  };

  await publish('1.0.0', REVIEWER);
  expect((await user.cli(['search', 'acme'])).stdout).toMatch(/@acme\/personas +npm 1\.0\.0/);
  await user.cli(['install', '@acme/personas@1.0.0', '--persona', 'reviewer']);
  writeFiles(personas, { 'reviewer.json': { ...persona('reviewer.json'), env: { TEAM: 'payments' } } });
  await publish('1.1.0', { ...REVIEWER, model: 'opus', skills: ['npm:@acme/personas@^1#notes'] });
  expect((await user.cli(['update'])).stdout).toContain('1.0.0 → 1.1.0');

  const fake = user.fakeHarness();
  expect((await user.cli(['agent', 'reviewer', '--trust'])).exitCode).toBe(0);
  expect(fake.call().args.join(' ')).toMatch(/--model[ =]opus/);
  expect([fake.call().env.TEAM, listInstalled()]).toEqual(['payments', ['reviewer.json']]);
  expect(lock().skills['npm:@acme/personas@^1#notes'].version).toBe('1.1.0');
  expect(existsSync(join(author.root, 'script-ran'))).toBe(false);
});

test('the quick start works with the published @agentworkforce/personas-core@0.8.0', async () => {
  // Keep the host's npm registry setting, and drop the variables that pnpm and vitest added.
  const inheritedEnv = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_registry)|NODE_OPTIONS|VITEST)/.test(name),
  );
  const fixture = machine();
  const env = { ...Object.fromEntries(inheritedEnv), AGENT_WORKFORCE_HOME: scratchDir() };
  const { stdout, stderr } = await fixture.cli(['install', '@agentworkforce/personas-core@0.8.0'], { env });
  expect([stdout.split('\n')[0], stderr]).toEqual([expect.stringContaining('Installed 14 personas'), '']);
  expect((await fixture.cli(['validate'])).stdout).toBe('14 files checked: all valid');

  const fake = fixture.fakeHarness();
  expect((await fixture.cli(['agent', 'frontend-implementer'])).exitCode).toBe(0);
  expect(fake.call().harness).toBe('opencode');
});
