import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CHECKOUT, CLI, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { execa } from 'execa';
import { expect, test } from 'vitest';

const MANUAL = readdirSync(join(CHECKOUT, 'docs')).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'CONTRIBUTING.md', ...MANUAL.map((name) => `docs/${name}`)];

/** A page's fenced blocks in one language, each with the line of text that introduces it. */
function blocks(page, language) {
  const fenced = new RegExp(`([^\\n]*)\\n\\n\`\`\`(${language})\\n([\\s\\S]*?)\`\`\``, 'g');
  return [...readText(CHECKOUT, page).matchAll(fenced)].map(([, lead, format, code]) => ({ lead, format, code }));
}

/** A project with the page's files saved in it, and a harness that answers at once. */
function following(page) {
  const made = machine({ home: { '.openclaw/openclaw.json': '{}' } });
  made.fakeHarness(`echo '{"type":"result","subtype":"success","is_error":false,"result":"Looks right."}'`);
  symlinkSync(CLI, join(made.bin, 'agentworkforce'));
  for (const [index, { lead, format, code }] of blocks(page, 'json|yaml').entries()) {
    const profile = /`(routing-profiles\/\S+)`/.exec(lead)?.[1];
    writeFiles(made.project, { [profile ? join(PERSONAS, '..', profile) : `${PERSONAS}/${index}.${format}`]: code });
  }
  return { ...made, options: { cwd: made.project, env: made.env, extendEnv: false, stdin: 'ignore' } as const };
}

test.each([
  'README.md',
  'docs/personas.md',
  'docs/permissions.md',
  'docs/hooks.md',
  'docs/project-config.md',
  'docs/routing.md',
  'docs/packs.md',
  'docs/skills.md',
  'docs/souls.md',
  'docs/rhythm.md',
  'docs/drift.md',
  'skills/agentworkforce/SKILL.md',
  'docs/spend.md',
  'docs/picker.md',
  'docs/openclaw.md',
  'docs/a2a.md',
  'docs/faculties.md',
])('the commands in %s work on its files', async (page) => {
  const { options } = following(page);
  const commands = blocks(page, 'sh').flatMap(({ code }) => code.match(/^agentworkforce .*/gm) ?? []);
  expect(commands).not.toEqual([]);
  await execa('sh', ['-ec', commands.join('\n')], options);
});

test('the SDK examples run', async () => {
  const { project, root, options } = following('README.md');
  symlinkSync(join(CHECKOUT, 'packages/cli/node_modules'), join(root, 'node_modules'));
  writeFiles(project, Object.fromEntries(blocks('docs/sdk.md', 'ts').map(({ code }, index) => [`${index}.mjs`, code])));
  expect((await execa('node', ['0.mjs'], options)).stdout).toBe('reviewer best opus :');
  expect((await execa('node', ['1.mjs'], options)).stdout).toBe("[ 'mount' ] Looks right.");
  expect((await execa('node', ['2.mjs'], options)).stdout).toBe('completed Looks right. []');
});

test('the command reference names every command', async () => {
  const commands = (await machine().cli(['--help'])).stdout.match(/(?<=^ {2})[a-z][\w-]+/gm) ?? [];
  const reference = readText(CHECKOUT, 'docs/cli.md');
  expect(commands.filter((name) => name !== 'help' && !reference.includes(`\`${name}`))).toEqual([]);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const targets = readText(CHECKOUT, page).match(/(?<=\]\()(?!https?:)[^)#]+/g) ?? [];
  expect(targets.filter((target) => !existsSync(join(CHECKOUT, dirname(page), target)))).toEqual([]);
});
