import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT, readText, scratchDir } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import {
  materializeSkills,
  materializeSkillsFor,
  personaCatalog,
  resolvePersona,
  usePersona,
  useSelection,
} from '../src/index.js';
import { layers } from './layers.js';

const withSkill = {
  project: {
    'a.json': { id: 'a', intent: 'job', skills: ["./it's $(here)"] },
    "it's $(here)/SKILL.md": 'body',
    "it's $(here)/more.txt": 'more',
  },
};

test('resolves a built-in persona by intent, frozen, with commands that do nothing', () => {
  const { selection, install } = usePersona('persona-authoring');
  expect(selection).toMatchObject({
    personaId: 'persona-maker',
    tier: 'best',
    skills: [],
    runtime: { harness: 'claude' },
  });
  expect(install).toMatchObject({
    plan: { installs: [] },
    command: ['sh', '-c', ':'],
    commandString: ':',
    cleanupCommandString: ':',
  });
  expect(Object.isFrozen(selection.runtime)).toBe(true);
  expect(resolvePersona('persona-authoring')).toEqual(selection);
  expect(usePersona('persona-authoring', { tier: 'minimum', profile: 'quality' }).selection.tier).toBe('minimum');
  expect(personaCatalog['persona-authoring'].id).toBe('persona-maker');
});

test("resolves a project's personas only when given a cwd, and writes nothing", () => {
  const { place, root } = layers(withSkill);
  const before = readdirSync(root, { recursive: true });
  expect(usePersona('job', place).selection.personaId).toBe('a');
  expect(() => usePersona('job')).toThrow('no persona has the id or intent "job"');
  expect(readdirSync(root, { recursive: true })).toEqual(before);
});

test('the install command copies a whole local skill, and the cleanup command removes it', () => {
  const { selection } = usePersona('job', layers(withSkill).place);
  const { install } = useSelection(selection, { harness: 'codex' });
  const cwd = scratchDir();
  execSync(install.commandString, { cwd });
  expect(readText(cwd, ".agents/skills/it's $(here)/more.txt")).toBe('more');
  expect(readText(cwd, install.plan.installs[0].installedManifest)).toBe('body');
  execSync(install.cleanupCommandString, { cwd });
  expect(readdirSync(join(cwd, '.agents/skills'))).toEqual([]);
});

test('cleaning up never removes a skill that already lives in the harness folder', () => {
  const { place } = layers({
    project: { 'a.json': { id: 'a', skills: ['./.claude/skills/own'] } },
    files: { 'project/.claude/skills/own/SKILL.md': 'x' },
  });
  const { install } = usePersona('a', place);
  execSync(`${install.commandString} && ${install.cleanupCommandString}`, { cwd: place.cwd });
  expect(existsSync(join(place.cwd, '.claude/skills/own/SKILL.md'))).toBe(true);
});

test('installRoot makes a Claude Code plugin', () => {
  const installRoot = join(scratchDir(), 'a plugin');
  const { install, selection } = usePersona('job', { ...layers(withSkill).place, installRoot });
  execSync(install.commandString, { cwd: scratchDir() });
  expect(readText(installRoot, "skills/it's $(here)/SKILL.md")).toBe('body');
  expect(materializeSkillsFor(selection, { installRoot })).toEqual(install.plan);
  expect(() => materializeSkills([], 'codex', { installRoot })).toThrow('Claude Code plugin');
});

test.each([
  ['https://prpm.dev/packages/acme/tidy', 'claude', 'prpm install acme/tidy --as claude', '.claude/skills/tidy'],
  ['@acme/tidy', 'opencode', 'prpm install @acme/tidy --as opencode', '.agents/skills/tidy'],
  [
    'https://github.com/acme/skills.git#tidy',
    'codex',
    'skills add https://github.com/acme/skills --skill tidy -y',
    '.agents/skills/tidy',
  ],
  [
    'https://github.com/acme/skills/tree/v1/a/tidy',
    'codex',
    'skills add https://github.com/acme/skills/tree/v1 --skill tidy -y',
    '.agents/skills/tidy',
  ],
] as const)('plans %s for %s', (source, harness, command, installedDir) => {
  const [install] = materializeSkills([{ id: 's', source }], harness).installs;
  expect(install).toMatchObject({ skillId: 's', installedDir, installedManifest: `${installedDir}/SKILL.md` });
  expect(install.installCommand.join(' ')).toBe(`npx -y ${command}`);
});

test('the OpenClaw example routes requests to the example pack', () => {
  const route = (request) =>
    JSON.parse(
      execFileSync(process.execPath, ['--import=tsx', 'examples/openclaw-routing.ts', request], {
        cwd: CHECKOUT,
        env: { HOME: scratchDir() },
        encoding: 'utf8',
      }),
    );
  expect(route('look at my diff')).toMatchObject({ persona: 'reviewer', tier: 'best-value', thinking: 'medium' });
  expect(route('prepare the next release')).toMatchObject({
    persona: 'release-runner',
    before: expect.stringContaining('release-notes'),
  });
});
