import { join } from 'node:path';
import { machine } from '@agentworkforce/testkit';
import { describe, expect, test } from 'vitest';
import { decideCall } from '../src/permissions/decide.js';
import { planFor } from './launch.js';

const CLAUDE = '.claude/settings.json';
const RULES = '.codex/rules/team.rules';

const listRules = (project, harness = 'claude') =>
  planFor(machine({ project }), harness).inheritedRules.map(({ field, value }) => `${field} ${value}`);

/** A function that gives the decision of an interactive Codex launch's hook on a call. */
function createDecider(project, persona = {}, cwd = '') {
  const m = machine({ project });
  const plan = planFor(m, 'codex', persona, { headless: false, place: { cwd: join(m.project, cwd) } });
  const policy = JSON.parse(plan.files.find(({ path }) => path.endsWith('policy.json')).contents);
  return (tool, subject) => decideCall({ tool, subject, cwd: m.project }, policy)?.decision;
}

describe("Claude Code's settings", () => {
  test('a file with a byte order mark, CRLF, comments and a trailing comma gives the same rules', () => {
    const text = '\uFEFF{\r\n // Team rules\r\n "permissions": {"deny": ["Bash(make *)",], "ask": [" Edit "]}\r\n}';
    expect(listRules({ [CLAUDE]: text })).toEqual(['deny Bash(make *)', 'ask Edit']);
  });

  test.each([
    ['{"permissions": {"deny": [', `${CLAUDE}:1: not valid JSON`],
    ['{"permissions": {"deny": [{"tool": "Bash"}]}}', 'expected permissions.deny to be a list of strings'],
    ['{"permissions": ["Bash"]}', 'expected permissions to be an object'],
    ['[]', 'expected a JSON object'],
  ])('%s stops the launch', (text, message) => {
    expect(() => listRules({ [CLAUDE]: text }, 'opencode')).toThrow(message);
  });

  test('a rule that Claude Code ignores is reported', () => {
    const project = { [CLAUDE]: { permissions: { deny: ['Bash(rm', 'WebFetch(https://example.com)'] } } };
    expect(planFor(machine({ project }), 'codex').gaps.map(({ field }) => field)).toEqual([CLAUDE, CLAUDE]);
  });

  test('a mode in another letter case holds, and an unknown one is reported', () => {
    expect(listRules({ [CLAUDE]: { permissions: { defaultMode: ' Plan' } } })).toEqual(['mode plan']);
    const { gaps } = planFor(
      machine({ project: { [CLAUDE]: { permissions: { defaultMode: 'planning' } } } }),
      'claude',
    );
    expect(gaps).toEqual([{ field: CLAUDE, message: expect.stringContaining('permissions.defaultMode is ignored') }]);
  });

  test("a subdirectory's paths start there, and the root's rules hold too", () => {
    const decide = createDecider(
      {
        [CLAUDE]: { permissions: { deny: ['Edit(/gen/**)'] } },
        [`app/${CLAUDE}`]: { permissions: { deny: ['Edit(/lock)'] } },
      },
      {},
      'app',
    );
    expect(['gen/a', 'app/gen/a', 'app/lock', 'lock'].map((path) => decide('Edit', path))).toEqual([
      'deny',
      undefined,
      'deny',
      undefined,
    ]);
  });

  test('a path rule does not refuse a word that only looks like a matching file', () => {
    const decide = createDecider({ [CLAUDE]: { permissions: { deny: ['Read(**/*secret*)'] } }, 'secret.txt': 'x' });
    expect(decide('Bash', 'git commit -m "rotate the secret"')).toBeUndefined();
    expect([decide('Bash', 'cat secret.txt'), decide('Bash', 'cat secret*')]).toEqual(['deny', 'deny']);
  });

  test("a rule for a skill covers the skill's file on Codex", () => {
    const decide = createDecider({ [CLAUDE]: { permissions: { deny: ['Skill(deploy)'] } } });
    expect(['deploy', 'lint'].map((name) => decide('Read', `/stage/skills/${name}/SKILL.md`))).toEqual([
      'deny',
      undefined,
    ]);
  });

  test.each(['claude', 'codex', 'opencode'])('a disabled mode stops a launch on %s', (harness) => {
    const m = machine({ project: { [CLAUDE]: { permissions: { disableBypassPermissionsMode: 'disable' } } } });
    expect(() => planFor(m, harness, { permissions: { mode: 'bypassPermissions' } })).toThrow(
      `cannot keep the settings in ${CLAUDE}`,
    );
  });

  test("the project's sandbox carries over without what would loosen the user's", () => {
    const sandbox = { enabled: true, excludedCommands: ['curl'], filesystem: { denyRead: ['~/.aws'] } };
    const m = machine({ project: { [CLAUDE]: { sandbox } } });
    const settings = JSON.parse(planFor(m, 'claude').files.find(({ path }) => path.endsWith('settings.json')).contents);
    expect(settings.sandbox).toEqual({
      enabled: true,
      autoAllowBashIfSandboxed: false,
      network: { deniedDomains: [] },
    });
    expect(settings.permissions.deny).toContain('Read(~/.aws)');
    expect(planFor(m, 'opencode').gaps).toEqual([
      { field: CLAUDE, message: expect.stringContaining('no sandbox for commands') },
    ]);
  });

  test.each([
    [undefined, 'dontAsk'],
    ['default', 'dontAsk'],
    ['acceptEdits', 'acceptEdits'],
  ])("with the user's defaultMode dontAsk, the mode %s gives %s", (mode, expected) => {
    const m = machine({ home: { [CLAUDE]: { permissions: { defaultMode: 'dontAsk' } } } });
    expect(planFor(m, 'claude', { permissions: { mode } }).args.join(' ')).toContain(`--permission-mode ${expected}`);
  });

  test("the user's rules hold only on their own harness", () => {
    const m = machine({ home: { [CLAUDE]: { permissions: { deny: ['WebFetch'] } } } });
    expect(planFor(m, 'claude').inheritedRules).toEqual([{ field: 'deny', value: 'WebFetch', source: `~/${CLAUDE}` }]);
    expect(planFor(m, 'codex').inheritedRules).toEqual([]);
  });
});

describe("Codex's rules and config", () => {
  test('variables, alternatives, comments and both kinds of quotes are understood', () => {
    const text = [
      '\uFEFF# Team rules',
      `GIT = ['git']`,
      'prefix_rule(',
      '  pattern = GIT + [["push", "fetch"]],  # "quoted" (comment)',
      '  decision = "prompt",',
      '  justification = """Two',
      'lines""",',
      '  match = [["git", "push"], "git fetch"],',
      ')',
      'prefix_rule(["rm"], "forbidden")',
      'prefix_rule(pattern = ["ls"])',
      'host_executable(name = "git", paths = ["/usr/bin/git"])',
    ].join('\r\n');
    expect(listRules({ [RULES]: text })).toEqual(['deny Bash(rm *)', 'ask Bash(git push *)', 'ask Bash(git fetch *)']);
  });

  test.each([
    ['\nfor name in ["rm"]:\n  prefix_rule(pattern = [name], decision = "forbidden")', `${RULES}:2`],
    ['prefix_rule(pattern = ["rm"], decision = "never")', 'expected decision to be'],
    ['prefix_rule(pattern = ["rm"', 'expected "," or "]"'],
  ])("%j in the project's rules stops the launch", (text, message) => {
    expect(() => listRules({ [RULES]: text })).toThrow(message);
  });

  test("the config's restrictions hold on another harness", () => {
    const config = `web_search = "disabled"
      default_permissions = "team"
      [permissions.team]
      extends = ":read-only"
      filesystem = { "~/.aws" = "deny", ":workspace_roots" = { "**/*.env" = "deny" } }`;
    expect(listRules({ '.codex/config.toml': config })).toEqual([
      'deny WebSearch',
      'deny Read(~/.aws)',
      'deny Read(./**/*.env)',
      'mode default',
    ]);
  });

  test("a profile's denied paths stop a persona that turns Codex's sandbox off", () => {
    const config =
      'default_permissions = "p"\npermissions.p = { extends = ":workspace", filesystem = { "/srv" = "deny" } }';
    const m = machine({ home: { '.codex/config.toml': config } });
    expect(() => planFor(m, 'codex', { permissions: { mode: 'bypassPermissions' } })).toThrow(
      'cannot keep the permission profile',
    );
  });
});

describe("OpenCode's permission", () => {
  test('the last matching rule decides', () => {
    const bash = { 'make *': 'deny', '*': 'deny', 'git *': 'allow', 'git push *': 'ask', 'git push -f*': 'deny' };
    const decide = createDecider({ 'opencode.json': { permission: { bash } } });
    const commands = ['make', 'cd src && git status', 'git push', 'git -C . push', 'git push -f', 'git status; ls'];
    expect(commands.map((command) => decide('Bash', command))).toEqual([
      'deny',
      undefined,
      'ask',
      'ask',
      'deny',
      'deny',
    ]);
  });

  test("a path's wildcard crosses directories", () => {
    const decide = createDecider({ 'opencode.json': { permission: { edit: { 'src/a*.ts': 'deny' } } } });
    expect(['src/a/b.ts', 'src/b.ts'].map((path) => decide('Edit', path))).toEqual(['deny', undefined]);
  });

  test('external_directory covers only what is outside the project', () => {
    const decide = createDecider({
      'opencode.json': { permission: { external_directory: { '*': 'deny', '/usr/*': 'allow' } } },
    });
    expect(['/etc/hosts', '/usr/bin/env', 'a.txt'].map((path) => decide('Read', path))).toEqual([
      'deny',
      undefined,
      undefined,
    ]);
  });

  test("the default agent's Markdown file and the older tools switches count", () => {
    const project = {
      'opencode.json': { tools: { webfetch: false, bash: true } },
      '.opencode/agents/build.md': '---\r\ndescription: Use: always\r\npermission:\r\n  edit: ask\r\n---\r\nBuild.',
    };
    expect(listRules(project)).toEqual(['deny WebFetch', 'ask Edit']);
  });

  test('an unknown action stops the launch', () => {
    expect(() => listRules({ 'opencode.json': { permission: { bash: 'Deny' } } })).toThrow(
      'permission.bash must be allow, ask or deny',
    );
  });
});

describe('global options', () => {
  const deny = [
    'git push *',
    'npm publish *',
    'docker compose down *',
    'kubectl delete *',
    'gh pr merge *',
    'cargo publish',
  ];
  const decide = createDecider({}, { permissions: { deny: deny.map((command) => `Bash(${command})`) } });

  test.each([
    'git -C . push',
    'git -c x=y --no-pager push origin',
    'git --git-dir=.git --work-tree . push',
    'env A=1 /usr/bin/git -P push',
    'npm --prefix app -s publish',
    'docker --context prod compose -f a.yml down',
    'kubectl -n prod delete pod web',
    'gh pr -R a/b merge 1',
    'cargo +nightly publish',
  ])('%s is denied', (command) => expect(decide('Bash', command)).toBe('deny'));

  test.each(['git stash push', 'git --no-pager stash push', 'git -C . log --grep push', 'docker compose logs down'])(
    '%s is not denied',
    (command) => expect(decide('Bash', command)).toBeUndefined(),
  );
});

describe('an edit that can make a read-only command execute code', () => {
  const decide = createDecider({ 'fixture/HEAD': 'ref: refs/heads/main' });

  test.each([
    'echo x >> .git/config',
    'cp evil .git/info/attributes',
    'sed -i s/a/b/ sub/.git/config',
    'echo "gitdir: x" > sub/.git',
    'touch sub/HEAD',
    'cp .git/HEAD sub/',
    'tee fixture/config',
    'mv script .githooks/post-index-change',
  ])('%s needs approval', (command) => expect(decide('Bash', command)).toBe('ask'));

  test.each(['cat .git/config', 'echo x > .gitignore', 'touch src/config', 'git checkout HEAD'])(
    '%s does not',
    (command) => expect(decide('Bash', command)).toBeUndefined(),
  );
});
