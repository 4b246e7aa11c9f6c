import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { startSqliteServer } from '@agentworkforce/testkit/programs';
import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { HARNESSES, realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { describe, expect, test } from 'vitest';
import { GUARDS, type GuardKind, launcher } from './launcher.js';

/** An ordinary user's machine with a real harness, and a persona from which `.env` is hidden. */
async function withHarness(harness, guard: GuardKind, fields = {}) {
  const persona = { harness, model: SCRIPTED_MODELS[harness], mount: { ignoredPatterns: ['.env'] }, ...fields };
  const m = launcher({ a: 'a\n', '.env': 'hush\n' }, { guard, persona });
  const model = await realHarness(m, harness);
  async function json(...args: string[]) {
    const { stdout, stderr } = await m.cli([...args, '--json']);
    if (!stdout) throw new Error(`${stderr}`);
    return JSON.parse(`${stdout}`);
  }
  return { ...m, model, json, run: (prompt: string) => json('run', 'tester', prompt, ...m.flags) };
}

describe.each(GUARDS.filter((guard) => guard !== 'none'))('behind the %s guard, as an ordinary user', (guard) => {
  test("Claude Code runs unasked at the project's own path, finds no hidden file there, and its commit reaches the project", async () => {
    const m = await withHarness('claude', guard, { permissions: { mode: 'bypassPermissions' } });
    const steps = [
      { shell: 'echo "$(id -u) in $(pwd -P)"' },
      { read: join(m.project, '.env') },
      { shell: `cat ${m.project}/.env; git show HEAD:.env` },
      { write: join(m.project, 'made'), contents: 'made\n' },
      { shell: 'git add -A && git commit -qm Made' },
    ];
    m.model.play(steps);

    expect(await m.run('Go.')).toMatchObject({ status: 'completed', changedFiles: ['made'] });
    expect(m.model.resultOf(steps[0])).toContain(`${m.sh('id -u')} in ${m.project}`);
    expect(m.model.requests.at(-1)?.raw).not.toContain('hush');
    expect(m.sh('git status --short; git show --format=%s --name-status; cat .env')).toBe('Made\n\nA\tmade\nhush');
    expect((await m.json('sessions', 'show')).guard).toBe(guard);
  });

  test("Codex's own sandbox starts inside it, and both hold", async () => {
    const m = await withHarness('codex', guard, { harnessSettings: { sandboxMode: 'workspace-write' } });
    const steps = [
      { shell: 'echo more >> a; git status --short; echo "$(id -u) in $(pwd -P)"' },
      { shell: `cat ${m.project}/.env; git show HEAD:.env` },
      // Only Codex's sandbox makes this directory read-only.
      { shell: 'touch .git/probe' },
    ];
    m.model.play(steps);

    expect(await m.run('Go.')).toMatchObject({ status: 'completed', changedFiles: ['a'] });
    expect(m.model.resultOf(steps[0])).toContain(` M a\n${m.sh('id -u')} in ${m.project}`);
    expect(m.model.requests.at(-1)?.raw).not.toContain('hush');
    expect(m.model.resultOf(steps[2])).toContain('Read-only file system');
    expect(m.read('a')).toBe('a\nmore\n');
    expect((await m.json('sessions', 'show')).guard).toBe(guard);
  });
});

describe.each(HARNESSES)('`sessions resume` on %s', (harness) => {
  test.each(GUARDS.slice(0, 2))(
    'reopens the conversation at the same path after its mirror is gone, with guard: %s',
    async (guard) => {
      const m = await withHarness(harness, guard, { permissions: { allow: ['Bash(pwd *)'] } });
      const [before, after] = [{ shell: 'pwd -P' }, { shell: 'pwd -P' }];
      m.model.play([before, { text: 'The first answer.' }]);
      const first = await m.run('The first task.');
      const { mirror, workRoot } = await m.json('sessions', 'show');
      expect(m.model.resultOf(before)).toContain(workRoot);
      m.sh(`rm -rf '${mirror}'`);

      m.model.play([after, { write: 'later', contents: 'later\n' }]);
      const second = await m.json('sessions', 'resume', first.sessionId, 'The second task.', '--headless');
      expect(second).toMatchObject({ status: 'completed', changedFiles: ['later'] });
      expect(m.model.requests[0]?.conversation).toMatch(/The first task\..*The first answer\..*The second task\./s);
      expect(m.model.resultOf(after)).toContain(workRoot);
    },
  );
});

test('`sessions resume` in a terminal sends its prompt to OpenCode, which can then ask, and says how to go on', async () => {
  const persona = { id: 'tester', harness: 'opencode', model: SCRIPTED_MODELS.opencode };
  const m = machine({ project: { [`${PERSONAS}/tester.json`]: persona } });
  const model = await realHarness(m, 'opencode', { steps: [{ text: 'The first answer.' }] });
  const { sessionId } = JSON.parse(`${(await m.cli(['run', 'tester', 'The first task.', '--json'])).stdout}`);

  model.play([{ shell: 'touch later' }, { text: 'The second answer.' }]);
  const terminal = await cliInTerminal(m, ['sessions', 'resume', sessionId, 'The second task.']);
  try {
    await terminal.waitFor('Permission required');
    await terminal.confirmUntil('The second answer.');
    await terminal.submit('/exit');
    await terminal.waitFor(/1 file changed\s+resume as this persona with `agentworkforce sessions resume tester-/);
  } finally {
    await terminal.close();
  }
  expect(model.requests[0]?.conversation).toMatch(/The first task\..*The first answer\..*The second task\./s);
});

test.each(HARNESSES)('`agent reviewer@best-value` on %s leaves every row of a running server', async (harness) => {
  const reviewer = {
    id: 'reviewer',
    harness,
    model: SCRIPTED_MODELS[harness],
    systemPrompt: 'Review.',
    permissions: { allow: ['Bash(sqlite3 *)', 'Bash(tee *)', 'Bash(echo *)'] },
  };
  const m = machine({ project: { '.gitignore': 'dev.db*\n' }, home: { [`${PERSONAS}/reviewer.json`]: reviewer } });
  const query = { shell: "sqlite3 dev.db 'create table reviews(text); select count(*) + 1000000 from events'" };
  const model = await realHarness(m, harness, {
    steps: [query, { shell: 'echo reviewed | tee review.md' }, { text: 'All reviewed.' }],
  });
  const server = await startSqliteServer(join(m.project, 'dev.db'));
  const terminal = await cliInTerminal(m, ['agent', 'reviewer@best-value', 'Go.']);
  await terminal.waitFor('All reviewed.');
  await terminal.submit('/exit');
  const { exitCode } = await terminal.exit();
  const screen = await terminal.screen();
  await terminal.close();
  const rowCount = await server.stop();

  expect([exitCode, readText(m.project, 'review.md')]).toEqual([0, 'reviewed\n']);
  expect(model.resultOf(query)).toMatch(/10\d{5}/);
  expect(screen).toContain('set aside: dev.db (it is open in python3');
  const check = execFileSync('sqlite3', ['dev.db', 'pragma integrity_check; select count(*) from events'], {
    cwd: m.project,
  });
  expect(`${check}`).toBe(`ok\n${rowCount}\n`);
});
