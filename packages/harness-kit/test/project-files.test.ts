import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { git, machine, writeFiles } from '@agentworkforce/testkit';
import ignore from 'ignore';
import { describe, expect, test } from 'vitest';
import { planConfigVisibility } from '../src/index.js';
import { planFor } from './launch.js';

describe('imports in an extended instruction file', () => {
  function planExtended(m, persona = {}) {
    const plan = planFor(m, 'claude', { systemPrompt: '', claudeMdContent: '', claudeMdMode: 'extend', ...persona });
    return { text: plan.files[0].contents, gaps: plan.gaps.map(({ message }) => message) };
  }

  test('an import that is alone on its line is replaced', () => {
    const m = machine({ project: { 'CLAUDE.md': '\uFEFF@AGENTS.md\r\n', 'AGENTS.md': 'House rules.\r\n' } });
    expect(planExtended(m)).toEqual({ text: 'House rules.', gaps: [] });
  });

  test('the same files are imported as by Claude Code', () => {
    const imported = ['dot.md', 'bold.md', 'fragment.md', 'with space.md', 'list.md', 'Makefile'];
    const skipped = ['paren.md', 'span.md', 'mail.md', 'fence.md', 'comment.md', 'indented.md'];
    const text = [
      'See @dot.md. **@bold.md** @fragment.md#part @with\\ space.md @Makefile @types/node',
      '(@paren.md) `@span.md` a@mail.md <!-- @comment.md -->',
      '```\n@fence.md\n```',
      '- @list.md\n\nText\n\n    @indented.md',
    ].join('\n');
    const files = Object.fromEntries([...imported, ...skipped].map((name) => [name, `<${name}>`]));
    const { text: expanded } = planExtended(machine({ project: { 'CLAUDE.md': text, ...files } }));
    expect([...imported, ...skipped].filter((name) => expanded.includes(`<${name}>`))).toEqual(imported);
  });

  test('imports stop after four hops, and a cycle ends', () => {
    const chain = Object.fromEntries(
      [1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, `hop${hop}\n@CLAUDE.md\n@${hop + 1}.md`]),
    );
    const { text } = planExtended(machine({ project: { 'CLAUDE.md': '@1.md', ...chain } }));
    expect(text.match(/hop\d/g)).toEqual(['hop1', 'hop2', 'hop3', 'hop4']);
  });

  test('a file that the rules keep from the agent is left out and reported', () => {
    const names = [
      'hidden.md',
      'ignored.md',
      'denied.md',
      '.env',
      '.git/config',
      '../outside.md',
      '~/home.md',
      'link.md',
    ];
    const m = machine({
      project: {
        'CLAUDE.md': names.map((name) => `@${name}`).join('\n'),
        '.agentignore': 'ignored.md',
        '.claude/settings.json': { permissions: { deny: ['Read(denied.md)'] } },
        ...Object.fromEntries(names.slice(0, 4).map((name) => [name, 'MARK'])),
      },
      home: { 'home.md': 'MARK' },
    });
    writeFiles(m.root, { 'outside.md': 'MARK', 'target.md': 'MARK' });
    symlinkSync('../target.md', join(m.project, 'link.md'));
    const { text, gaps } = planExtended(m, { mount: { ignoredPatterns: ['hidden.md'] } });
    expect(text).not.toMatch(/MARK|\[core\]/);
    expect(gaps).toHaveLength(names.length);
  });
});

describe('support files', () => {
  const FILES = [
    '.claude/settings.json',
    '.claude/CLAUDE.md',
    '.claude/rules/a.md',
    '.claude/server/index.js',
    '.claude/server/library.js',
    '.claude/scripts/lint.sh',
    '.codex/config.toml',
    '.opencode/plugins/a.js',
    '.opencode/context/deep/style.md',
    '.opencode/context/other.md',
    'CLAUDE.md',
    'src/AGENTS.md',
  ];

  function listVisible(request, setUp = (_) => {}) {
    const m = machine({ project: Object.fromEntries(FILES.map((name) => [name, ''])) });
    setUp(m);
    const defaults = { commands: [], texts: [], paths: [], includesInstructions: false };
    const { hiddenPatterns } = planConfigVisibility({
      projectRoot: m.project,
      cwd: m.project,
      env: m.env,
      ...defaults,
      ...request,
    });
    return ignore().add(hiddenPatterns).filter(FILES);
  }

  test('nothing is visible by default', () => expect(listVisible({})).toEqual([]));

  test('a script comes with its directory, and a file in a prompt comes alone', () => {
    expect(
      listVisible({ commands: ['./.claude/server/index.js'], texts: ['Read `.opencode/context/deep/style.md`.'] }),
    ).toEqual(['.claude/server/index.js', '.claude/server/library.js', '.opencode/context/deep/style.md']);
  });

  test.each([
    '. "$CLAUDE_PROJECT_DIR/.claude/scripts/lint.sh"',
    "require('../scripts/lint.sh')",
    "join(root, '.claude', 'scripts', 'lint.sh')",
  ])('what a script refers to is visible: %s', (source) => {
    const writeScript = (m) => writeFiles(m.project, { '.claude/server/library.js': `${source}; 'settings.json'` });
    expect(listVisible({ commands: ['./.claude/server/index.js'] }, writeScript)).toEqual([
      '.claude/server/index.js',
      '.claude/server/library.js',
      '.claude/scripts/lint.sh',
    ]);
  });

  test("a script that one of git's hooks runs is visible", () => {
    const installHusky = (m) => {
      writeFiles(m.project, { '.husky/pre-commit': 'sh .claude/scripts/lint.sh' });
      git(m.project, 'config', 'core.hooksPath', '.husky/_');
    };
    expect(listVisible({}, installHusky)).toEqual(['.claude/scripts/lint.sh']);
  });

  test('naming settings, plugins or a whole configuration directory exposes nothing', () => {
    const text =
      '.claude/settings.json .codex/config.toml .opencode/plugins/a.js .claude/ .claude/. .claude/none/../. ~/.claude/scripts';
    expect(listVisible({ commands: [text], texts: [text] })).toEqual([]);
  });

  test('instructions are visible at every depth, without the settings beside them', () => {
    expect(listVisible({ includesInstructions: true })).toEqual([
      '.claude/CLAUDE.md',
      '.claude/rules/a.md',
      'CLAUDE.md',
      'src/AGENTS.md',
    ]);
  });
});
