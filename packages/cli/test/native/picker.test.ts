import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { expect, onTestFinished, test } from 'vitest';

async function open(m) {
  const terminal = await cliInTerminal(m, [], [80, 24]);
  onTestFinished(() => terminal.close());
  await terminal.waitFor('Enter launch');
  return terminal;
}

const withPersonas = (personas) =>
  machine({ project: Object.fromEntries(personas.map((persona) => [`${PERSONAS}/${persona.id}.json`, persona])) });

test('search, tier and preset lead to a launch that has the terminal, and the choice is remembered', async () => {
  const many = Array.from({ length: 1000 }, (_, n) => ({ id: `filler-${n}`, description: '語'.repeat(90) }));
  const m = withPersonas([
    ...many,
    {
      id: 'release-writer',
      icon: '📝',
      description: 'Writes \x1b[2J notes',
      greeting: 'Hello!',
      mount: { ignoredPatterns: ['.env'] },
      permissions: { only: ['Read'] },
      argumentPresets: [{ name: 'default' }, { name: 'deep', display: 'Deep', overrides: { reasoning: 'high' } }],
    },
  ]);
  const harness = m.fakeHarness('echo Listening; read line; echo "Got $line"', ['claude']);
  const terminal = await open(m);
  const first = (await terminal.screen()).split('\n');
  // A line that wrapped would have pushed the first one off the screen.
  expect([first.length, first[0]]).toEqual([24, expect.stringMatching(/^> +1002\/1002/)]);

  await terminal.press('rlswr', 'Left', 'C-t');
  const screen = await terminal.waitFor('[Deep]');
  expect(screen).toMatch(/❯ 📝 release-writer +Writes \\u001b\[2J notes/);
  expect(screen).toMatch(/\[best\].*reasoning=high.*claude, opus.*hidden \.env.*only Read/s);
  await terminal.press('Enter');
  expect(await terminal.waitFor('Listening')).toContain('Hello!');
  await terminal.press('all of this', 'Enter');
  await terminal.waitFor('Got all of this');
  expect(await terminal.exit()).toEqual({ exitCode: 0, terminalRestored: true });
  expect(harness.call().args).toEqual(expect.arrayContaining(['opus', 'high']));

  const again = await open(m);
  expect(await again.screen()).toMatch(/❯ 📝 release-writer.*\[best\].*\[Deep\]/s);
  await again.press('C-c');
  expect(await again.exit()).toEqual({ exitCode: 130, terminalRestored: true });
});

test('Ctrl+T goes through the presets, and on through the personas of the cycle', async () => {
  const argumentPresets = [{ name: 'default' }, { name: 'other' }];
  const terminal = await open(
    withPersonas([{ id: 'a' }, { id: 'b', cycleOrder: 2 }, { id: 'c', cycleOrder: 1, argumentPresets }]),
  );
  for (const expected of [/❯ c.*\[other\]/s, /❯ b/, /❯ c.*\[default\]/s]) {
    await terminal.press('C-t');
    expect(await terminal.waitFor(expected)).toMatch(expected);
  }
});

test('with no personas it offers the core pack and the native agents, and the commands manage them', async () => {
  const m = machine({ project: { '.claude/agents/helper.md': '---\nname: helper\n---\nHelp.' } });
  m.env.EDITOR = 'sed -i s/Help/Assist/';
  const terminal = await open(m);
  const run = async (line, expected) => {
    await terminal.press(line, 'Enter');
    await terminal.waitFor(expected);
    if (line.includes('delete')) await terminal.press('y', 'Enter');
    await terminal.waitFor(/Press Enter to go back\. *\s*$/);
    await terminal.press('Enter');
    await terminal.waitFor('Enter launch');
  };
  expect(await terminal.screen()).toMatch(/❯ Import 1 native agent +helper.*Install the core pack/s);
  await run('', 'Imported 1 persona');
  await run('/persona:edit', 'all valid');
  await run('/persona:export out.yaml', 'Wrote out.yaml');
  expect(readText(m.project, 'out.yaml')).toContain('Assist.');
  await run('/persona:delete', 'Delete ');
  expect(existsSync(join(m.project, PERSONAS, 'helper.json'))).toBe(false);
  await run('/persona:import out.yaml', 'agentworkforce, from out.yaml');
  await run('/create fresh', 'Saved');
  await run('/persona:list', /PERSONA.*fresh.*helper/s);
  await terminal.press('/persona:set helper', 'Enter');
  await terminal.waitFor('❯ helper');
  await terminal.press('Escape');
  expect(await terminal.exit()).toEqual({ exitCode: 0, terminalRestored: true });
});

test('without a terminal it prints help', async () => {
  expect(await machine().cli([])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('Usage: agentworkforce'),
  });
});

test('own personas come first, limits have lines of their own, and Ctrl+C quits after a command', async () => {
  const description = `one — two → three ${'and more '.repeat(20)}`;
  const mount = { ignoredPatterns: ['secrets/'.repeat(12)], readonlyPatterns: ['/migrations/'] };
  const terminal = await open(
    withPersonas([{ id: 'writer', description, mount, permissions: { deny: ['WebFetch'] } }]),
  );
  const screen = await terminal.screen();
  expect(screen.split('\n')[1]).toMatch(/^(?=.{79}$)❯ writer.*…$/);
  expect(screen).toMatch(/^readonly \/migrations\/$.*^never +WebFetch$/ms);
  await terminal.press('/persona:list', 'Enter');
  await terminal.waitFor('Press Enter to go back');
  await terminal.press('C-c');
  expect(await terminal.exit()).toEqual({ exitCode: 130, terminalRestored: true });
});
