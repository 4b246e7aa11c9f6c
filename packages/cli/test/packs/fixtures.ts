import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';

export const LOCK_PATH = '.agentworkforce/workforce/lock.json';

export const renderSkill = (name, body = `How to ${name}.`) =>
  `---\nname: ${name}\ndescription: About ${name}\n---\n${body}\n`;

export const createManifest = (version, fields = {}) => ({
  name: '@acme/personas',
  version,
  keywords: ['agentworkforce-personas'],
  ...fields,
});

export const REVIEWER = {
  id: 'reviewer',
  description: 'Reviews changes.',
  systemPrompt: 'Review the diff. Lead with blockers. Be brief.',
  permissions: { deny: ['Bash(git push *)'] },
};

/** Creates a test machine with a pack at `../pack`, relative to its project. */
export function createPackFixture(files = {}, machineFiles = {}) {
  const fixture = machine(machineFiles);
  const pack = join(fixture.root, 'pack');
  writeFiles(pack, { 'package.json': createManifest('1.0.0'), 'personas/reviewer.json': REVIEWER, ...files });
  return { ...fixture, ...createProjectReaders(fixture), pack };
}

export function createProjectReaders({ project }) {
  const personas = join(project, PERSONAS);
  return {
    personas,
    listInstalled: () => listFiles(personas),
    persona: (name) => JSON.parse(readText(personas, name)),
    lock: () => JSON.parse(readText(project, LOCK_PATH)),
  };
}

export function listFiles(dir) {
  const paths = existsSync(dir) ? readdirSync(dir, { recursive: true }) : [];
  return paths.filter((path) => statSync(join(dir, path), { throwIfNoEntry: false })?.isFile()).sort();
}
