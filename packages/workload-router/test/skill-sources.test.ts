import { expect, test } from 'vitest';
import { materializeSkills, parseSkillSource } from '../src/index.js';

const HUB = 'https://github.com/acme/skills';

test.each([
  ['acme/lint@1.2.0', { kind: 'prpm', ref: 'acme/lint', version: '1.2.0' }],
  ['https://prpm.dev/packages/@acme/lint', { kind: 'prpm', ref: '@acme/lint' }],
  [`${HUB}.git#lint`, { ref: HUB, pick: 'lint' }],
  [`${HUB}#lint@release/2`, { git: { url: HUB, revision: 'release/2' } }],
  [`${HUB}/blob/v1/all/lint/SKILL.md`, { git: { url: HUB, revision: 'v1', path: 'all/lint' } }],
  ['https://gitlab.com/a/b/c/-/tree/main/lint', { git: { url: 'https://gitlab.com/a/b/c', path: 'lint' } }],
  ['git@example.invalid:acme/lint.git', { git: { url: 'git@example.invalid:acme/lint.git' } }],
  ['git+https://example.invalid/lint', { git: { url: 'https://example.invalid/lint' } }],
  ['skillssh:acme/skills@lint', { git: { url: HUB }, pick: 'lint' }],
  ['https://skills.sh/acme/skills/lint', { git: { url: HUB }, pick: 'lint' }],
  ['clawhub:lint@2.0.0', { kind: 'clawhub', ref: 'lint', version: '2.0.0' }],
  ['npm:@acme/skills@^2#lint', { kind: 'npm', ref: '@acme/skills', version: '^2', pick: 'lint' }],
])('reads the source %s', (source, expected) => {
  expect(parseSkillSource(source)).toMatchObject({ name: 'lint', ...expected });
  const [install] = materializeSkills([{ id: 'lint', source }], 'codex').installs;
  expect(install.installedManifest).toBe('.agents/skills/lint/SKILL.md');
});

test.each([
  'https://example.invalid/page',
  'https://user:password@github.com/acme/skills#lint',
  `${HUB}#lint@--upload-pack=x`,
  `${HUB}/tree/main/../../lint`,
  'ssh://-oProxyCommand=x/repo',
  'ext::sh -c x',
  'npm:--registry=x',
  'npm:lint@github:acme/lint',
  'npm:lint@..',
  'npm:lint.tgz',
  'clawhub:--force',
])('%s is no source', (source) => {
  expect(parseSkillSource(source)).toBeUndefined();
});
