import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { git, machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { HARNESSES, realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { describe, expect, onTestFinished, test } from 'vitest';

const SCOUT = '{"id":"scout","systemPrompt":"Look around."}';
const buildSaveCommand = (text = SCOUT) => `echo '${text}' > "$TARGET_DIR/scout.json"`;
const base = { id: 'base', description: 'The base.', systemPrompt: 'Be careful.' };

describe('with the persona maker', () => {
  test.each([[[]], [['--no-guard']], [['--install-in-repo']]])(
    'saves the new persona in the project %j',
    async (flags) => {
      const fixture = machine({ project: { 'src/a.txt': 'a' } });
      const harness = fixture.fakeHarness(buildSaveCommand(), ['opencode']);

      const result = await fixture.cli(['create', ...flags], { cwd: join(fixture.project, 'src') });

      expect(result.exitCode, result.stderr).toBe(0);
      expect(result.stderr).toContain('persona-maker@best on opencode');
      expect(result.stderr).toContain('agentworkforce agent scout');
      expect(harness.call().env.CREATE_MODE).toBe('local');
      expect(git(fixture.project, 'status', '--porcelain', '-uall')).toBe(`?? ${PERSONAS}/scout.json`);
    },
  );

  test('saves the persona in a nested project whose personas are gitignored', async () => {
    const fixture = machine({ project: { '.gitignore': '.agentworkforce\n', [`app/${PERSONAS}/base.json`]: base } });
    fixture.fakeHarness(buildSaveCommand());

    await fixture.cli(['create'], { cwd: join(fixture.project, 'app') });

    expect(readText(fixture.project, 'app', PERSONAS, 'scout.json')).toContain('Look around');
  });

  test('keeps the rest of the workforce directory read-only', async () => {
    const fixture = machine({ project: { '.agentworkforce/workforce/config.json': '{}' } });
    fixture.fakeHarness(
      `${buildSaveCommand()}; echo '{"profile":"economy"}' > new; mv -f new .agentworkforce/workforce/config.json`,
    );

    await fixture.cli(['create']);

    expect(existsSync(join(fixture.project, PERSONAS, 'scout.json'))).toBe(true);
    expect(readText(fixture.project, '.agentworkforce/workforce/config.json')).toBe('{}');
  });

  test('saves the persona and its skill in the user layer and leaves no files in the project', async () => {
    const fixture = machine();
    const skill = 'mkdir -p "$TARGET_DIR/skills/map"; echo Map > "$TARGET_DIR/skills/map/SKILL.md"';
    fixture.fakeHarness(`${buildSaveCommand('{"id":"scout","skills":["./skills/map"]}')}; ${skill}`);

    const result = await fixture.cli(['create', '--save-in-directory=user']);

    expect(result.exitCode, result.stderr).toBe(0);
    expect(readText(fixture.home, PERSONAS, 'skills/map/SKILL.md')).toBe('Map\n');
    expect(readdirSync(fixture.project)).toEqual(['.git']);
  });

  test('keeps the draft instead of overwriting an existing user persona', async () => {
    const fixture = machine({ home: { [`${PERSONAS}/scout.json`]: '{"id":"scout"}' } });
    fixture.fakeHarness(buildSaveCommand());

    const result = await fixture.cli(['create', '--save-in-directory=user']);

    expect(result.exitCode).toBe(1);
    expect(readText(fixture.home, PERSONAS, 'scout.json')).toBe('{"id":"scout"}');
    expect(readText(fixture.project, /(\S+) was not moved/.exec(result.stderr)[1])).toContain('Look around');
  });

  test('the library target uses the personas directory of the checkout and built-in mode', async () => {
    const fixture = machine();
    const harness = fixture.fakeHarness(buildSaveCommand());

    await fixture.cli(['create', '--save-in-directory=library']);

    expect(harness.call().env.CREATE_MODE).toBe('built-in');
    expect(existsSync(join(fixture.project, 'personas/scout.json'))).toBe(true);
  });

  test('keeps an invalid persona, reports the error position and exits 1', async () => {
    const fixture = machine();
    fixture.fakeHarness(buildSaveCommand('{"id":"scout","permisions":{}}'));

    const result = await fixture.cli(['create']);

    expect(result.exitCode).toBe(1);
    expect(result.stderr).toMatch(/unknown field "permisions"\n.*scout\.json:1:15/);
    expect(existsSync(join(fixture.project, PERSONAS, 'scout.json'))).toBe(true);
  });

  test('propagates the harness exit code and does not report existing files as saved', async () => {
    const fixture = machine({ project: { [`${PERSONAS}/base.json`]: base } });
    fixture.fakeHarness('exit 7');

    const result = await fixture.cli(['create']);

    expect(result.exitCode).toBe(7);
    expect(result.stderr).toContain('No persona was saved');
  });

  test('WORKFORCE_COMMAND prints the schema when PATH is overwritten', async () => {
    const fixture = machine();
    fixture.fakeHarness('PATH=/nowhere; eval "$WORKFORCE_COMMAND schema"');

    const { stdout } = await fixture.cli(['create']);

    expect(JSON.parse(stdout).properties).toHaveProperty('mount');
  });

  test('a dry run writes nothing', async () => {
    const fixture = machine();
    fixture.fakeHarness();

    const result = await fixture.cli(['create', '--dry-run', '--json', '--save-in-directory=user', '--save-default']);

    expect(JSON.parse(result.stdout)).toMatchObject({ persona: 'persona-maker', tier: 'best', gaps: [] });
    expect([...readdirSync(fixture.project), ...readdirSync(fixture.home)]).toEqual(['.git']);
  });

  test.each(HARNESSES)('on %s the agent saves and validates a persona without a permission prompt', async (harness) => {
    const fixture = machine();
    const file = `${PERSONAS}/scout.json`;
    const check = `agentworkforce validate ${file}`;
    const steps = [{ write: file, contents: SCOUT }, { shell: check }, { text: 'All saved.' }];
    const model = await realHarness(fixture, harness, { steps });
    const flags = ['--model', SCRIPTED_MODELS[harness], '--input', 'TASK_DESCRIPTION=Scouts the code.'];

    const terminal = await cliInTerminal(fixture, ['create', ...flags]);
    onTestFinished(terminal.close);
    await terminal.waitFor('All saved.');
    await terminal.submit('/exit');

    expect((await terminal.exit()).exitCode).toBe(0);
    expect(model.requests[0].raw).toContain('Scouts the code.');
    expect(model.resultOf(steps[1])).toContain('1 file checked: all valid');
    expect(readText(fixture.project, file)).toContain('Look around');
  });
});

describe('a starter', () => {
  test('extends its parent, points at a schema that exists, and needs no harness', async () => {
    const fixture = machine({ project: { [`${PERSONAS}/base.json`]: base } });

    const result = await fixture.cli(['create', 'scout', '--extends', 'base']);

    expect(result.exitCode, result.stderr).toBe(0);
    const starter = JSON.parse(readText(fixture.project, PERSONAS, 'scout.json'));
    expect(starter).toMatchObject({ id: 'scout', extends: 'base' });
    expect(JSON.parse(readText(fixture.project, PERSONAS, starter.$schema)).properties).toHaveProperty('systemPrompt');
    expect((await fixture.cli(['show', 'scout'])).stdout).toContain('Be careful.');
  });

  test('inherits the prompt of a lower-layer persona with the same id', async () => {
    const fixture = machine({ home: { [`${PERSONAS}/base.json`]: base } });

    await fixture.cli(['create', 'base']);

    expect((await fixture.cli(['show', 'base'])).stdout).toContain('Be careful.');
  });

  test('is saved to the --save-default target from any working directory', async () => {
    const fixture = machine({ project: { 'src/a.txt': 'a' } });

    const first = await fixture.cli(['create', 'one', '--save-in-directory', '../shelf', '--save-default']);
    await fixture.cli(['create', 'two'], { cwd: join(fixture.project, 'src') });

    expect(first.stderr).toContain('agentworkforce sources add');
    expect(readdirSync(join(fixture.root, 'shelf'))).toEqual(['one.json', 'persona.schema.json', 'two.json']);
  });

  test.each([
    [['base'], 1, 'already exists'],
    [['scout', '--extends', 'bsae'], 1, 'Did you mean "base"?'],
    [['scout', '--extends', 'base', '--save-in-directory=user'], 1, 'which is in the higher layer cwd'],
    [['scout', '--extends', 'code-reviewer'], 1, 'agentworkforce install core --persona code-reviewer'],
    [['scout', '--extends', 'debugger', '--save-in-directory=user'], 1, 'install core --persona debugger --user'],
    [['../scout'], 2, 'is not a valid id'],
    [['scout', '--save-in-directory=dir:3'], 2, 'there is no layer "dir:3"'],
    [['scout', `--save-in-directory=${PERSONAS}/other-name.json`], 2, 'is a file'],
    [['scout', '--harness', 'codex'], 2, '--harness applies only to a launch'],
    [['scout', '--input', 'TASK_DESCRIPTION=Scouts'], 2, '--input applies only to a launch'],
    [['--extends', 'base'], 2, 'requires the new'],
  ])('create %j is rejected and writes nothing', async (args, exitCode, message) => {
    const fixture = machine({ project: { [`${PERSONAS}/other-name.json`]: base } });

    const result = await fixture.cli(['create', ...args]);

    expect(result).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
    expect(git(fixture.project, 'status', '--porcelain')).toBe('');
    expect(readdirSync(fixture.home)).toEqual([]);
  });
});
