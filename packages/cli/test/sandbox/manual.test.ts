import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { HARNESS_CONFIG_PATTERNS } from '@agentworkforce/harness-kit';
import { CHECKOUT, machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';

const PAGE = readText(CHECKOUT, 'docs/sandbox.md');
const block = (language: string): string => PAGE.split(`\`\`\`${language}\n`)[1]?.split('```')[0] ?? '';

test("the sandbox page's example holds a change, shows it, applies it and takes it back", async () => {
  const m = machine({ project: { [`${PERSONAS}/docs-writer.json`]: block('json'), '.env': 'hush\n' } });
  const answer = JSON.stringify({ type: 'result', subtype: 'success', is_error: false, result: 'Written.' });
  m.fakeHarness(`mkdir docs; ls -A > docs/install.md; echo stray > stray; echo '${answer}'`, ['claude']);
  const steps = [];
  for (const line of block('sh').trim().split('\n')) {
    const words = line.match(/"[^"]*"|\S+/g)?.map((word) => word.replaceAll('"', '')) ?? [];
    const { exitCode, stdout } = await m.cli(words.slice(1));
    steps.push({
      exitCode,
      stdout,
      files: ['docs/install.md', 'stray'].filter((path) => existsSync(join(m.project, path))),
    });
  }
  expect(steps).toMatchObject([
    { exitCode: 0, files: [], stdout: 'Written.' },
    { exitCode: 0, files: [], stdout: expect.stringContaining('+.agentworkforce\n+.git\n+docs') },
    { exitCode: 0, files: ['docs/install.md'] },
    { exitCode: 0, files: [] },
  ]);
});

test('the sandbox page names all hidden harness config, and every `sessions` command', async () => {
  const commands = `${(await machine().cli(['sessions', '--help'])).stdout}`.match(/(?<=^ {2})(?!help)[a-z]+/gm) ?? [];
  expect(commands).toContain('undo');
  expect([...HARNESS_CONFIG_PATTERNS, ...commands].filter((name) => !PAGE.includes(`\`${name}`))).toEqual([]);
});
