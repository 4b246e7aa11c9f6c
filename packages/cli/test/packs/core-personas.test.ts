import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { planLaunch } from '@agentworkforce/session';
import { CHECKOUT, git, machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { HARNESS_VALUES, loadCatalog, PERSONA_TIERS, resolveSelector } from '@agentworkforce/workload-router';
import { expect, test } from 'vitest';

const CORE = join(CHECKOUT, 'packages/personas-core/personas');
const personas = readdirSync(CORE).map((name) => JSON.parse(readText(CORE, name)));
const FILES = ['src/app.ts', 'src/app.test.ts', 'README.md', 'docs/guide.md', 'tests/data/a.json', 'package.json'];
const WORKFLOW = '.github/workflows/release.yml';

function createCoreFixture(project = {}) {
  const fixture = machine({ project });
  cpSync(CORE, join(fixture.project, PERSONAS), { recursive: true });
  git(fixture.project, 'add', '--all');
  git(fixture.project, 'commit', '--quiet', '--message=Add the core personas');
  return fixture;
}

test.each(HARNESS_VALUES)('every field of every core persona takes effect on %s', async (harness) => {
  const fixture = createCoreFixture();
  fixture.fakeHarness();

  const plans = await Promise.all(
    personas.map(({ id }) => planLaunch(id, { cwd: fixture.project, env: fixture.env, harness })),
  );
  const gaps = plans.flatMap(({ persona, gaps }) => gaps.map((gap) => ({ persona, ...gap })));

  expect(gaps).toEqual([]);
});

test('each core persona resolves by intent, pins no harness or model, and has an output contract at every tier', () => {
  const fixture = createCoreFixture();
  const catalog = loadCatalog({ cwd: fixture.project, env: fixture.env });

  for (const { id, intent } of personas) {
    const { merged, selection } = resolveSelector(catalog, intent);
    const tiers = PERSONA_TIERS.map((tier) => merged.tiers[tier]);
    expect(selection.personaId).toBe(id);
    expect(tiers.map((tier) => tier.harnessSettings.reasoning)).toEqual(['high', 'medium', 'low']);
    expect(
      tiers.filter((tier) => tier.harness || tier.model || !tier.systemPrompt.includes('Output contract')),
    ).toEqual([]);
  }
});

test('the docs list every core persona with its intent', () => {
  const rows = [...readText(CHECKOUT, 'docs/core-personas.md').matchAll(/^\| `(.+?)` +\| `(.+?)` +\|/gm)];

  expect(rows.map(([, id, intent]) => [id, intent]).sort()).toEqual(personas.map((p) => [p.id, p.intent]).sort());
});

test('the example overlays in the docs validate against the core personas', async () => {
  const examples = [...readText(CHECKOUT, 'docs/core-personas.md').matchAll(/```json\n(.*?)```/gs)];
  const fixture = createCoreFixture(
    Object.fromEntries(examples.map(([, text], n) => [`${PERSONAS}/example-${n}.json`, text])),
  );

  expect((await fixture.cli(['validate'])).stdout).toBe(`${personas.length + 2} files checked: all valid`);
});

test.each([
  ['verifier', []],
  ['technical-writer', ['README.md', 'docs/guide.md']],
  ['integration-test-author', ['src/app.test.ts', 'tests/data/a.json']],
  ['npm-provenance-publisher', [WORKFLOW, 'package.json']],
  ['debugger', FILES],
  ['guide-writer', ['docs/guide.md']],
])('%s can modify only its allowed files and cannot read .env', async (id, expected) => {
  const overlay = {
    id: 'guide-writer',
    extends: 'technical-writer',
    mount: { readonlyPatterns: ['*', '!docs/', '!docs/**'] },
  };
  const files = [...FILES, WORKFLOW];
  const fixture = createCoreFixture({
    ...Object.fromEntries(files.map((file) => [file, '{}\n'])),
    '.env': 'TOKEN=made-up',
    [`${PERSONAS}/guide-writer.json`]: overlay,
  });
  fixture.fakeHarness(`cat .env; for file in ${files.join(' ')}; do echo | tee -a $file; done; true`);

  const result = await fixture.cli(['agent', id, '--trust']);

  expect(result.exitCode, result.stderr).toBe(0);
  expect(result.stdout).not.toContain('made-up');
  expect(git(fixture.project, 'diff', '--name-only').split('\n').filter(Boolean)).toEqual(expected.toSorted());
});

test.each(['frontend-implementer', 'verification'])('after "install core", %s launches', async (selector) => {
  const fixture = machine();
  fixture.fakeHarness();

  await fixture.cli(['install', 'core']);
  const result = await fixture.cli(['agent', selector]);

  expect(result.exitCode, result.stderr).toBe(0);
});

test('the code reviewer needs no consent, and runs with --install-in-repo', async () => {
  const fixture = createCoreFixture();
  const harness = fixture.fakeHarness();

  const result = await fixture.cli(['agent', '--install-in-repo', 'code-reviewer@best']);

  expect(result.exitCode, result.stderr).toBe(0);
  expect(harness.call().cwd).toBe(fixture.project);
});
