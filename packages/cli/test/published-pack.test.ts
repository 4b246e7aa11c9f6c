import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, readText, scratchDir } from '@agentworkforce/testkit';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';

const download = scratchDir();

beforeAll(async () => {
  await execa('npm', [
    'install',
    '--prefix',
    download,
    '--ignore-scripts',
    '--no-audit',
    '@agentworkforce/personas-core@0.8.0',
  ]);
});

const overlays = {
  [`${PERSONAS}/site.json`]: {
    id: 'site',
    extends: 'frontend-implementer',
    mcpServers: { preview: { type: 'stdio', command: 'preview' } },
    permissions: { allow: ['mcp__preview'], deny: ['Bash(rm -rf *)'], mode: 'default' },
    mount: { readonlyPatterns: ['*', '!pages/', '!pages/(public)/', '!pages/(public)/**'] },
    tiers: { 'best-value': { harness: 'claude', model: 'claude-sonnet-4-6' } },
  },
  [`${PERSONAS}/auditor.json`]: {
    id: 'auditor',
    extends: 'code-reviewer',
    mount: { readonlyPatterns: ['*'] },
    systemPrompt: 'Audit.',
  },
};

test.each([
  ['site', '.', 'claude', 'edited\n'],
  ['site', 'pages', 'claude', 'edited\n'],
  ['auditor', 'pages', 'opencode', 'page\n'],
])('%s extends a persona of the published pack beside it, launched from %s', async (id, folder, harness, page) => {
  const { cli, project, fakeHarness } = machine({
    project: { ...overlays, 'pages/(public)/a.txt': 'page\n', 'pages/b.txt': 'page\n' },
  });
  cpSync(join(download, 'node_modules/@agentworkforce/personas-core/personas'), join(project, PERSONAS), {
    recursive: true,
  });
  const fake = fakeHarness(
    `cd "$(git rev-parse --show-toplevel)/pages"; for file in */a.txt b.txt; do rm -f "$file"; echo edited > "$file"; done; true`,
  );

  expect((await cli(['validate'])).stdout).toBe('16 files checked: all valid');
  expect((await cli(['agent', `${id}@best-value`, '--trust'], { cwd: join(project, folder) })).exitCode).toBe(0);
  expect(fake.call()?.harness).toBe(harness);
  expect([readText(project, 'pages/(public)/a.txt'), readText(project, 'pages/b.txt')]).toEqual([page, 'page\n']);
});
