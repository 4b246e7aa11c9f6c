import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, type Files, type Machine, machine, PERSONAS, writeFiles } from '@agentworkforce/testkit';
import { hostRepository } from '@agentworkforce/testkit/stand-ins';
import { createFlatPersona, EXISTING_ENV, installExistingCli } from './existing-product.js';
import {
  type BenchmarkSuite,
  formatExistingComparison,
  formatMs,
  measureMedians,
  runNode,
  type TimedJob,
} from './timing.js';

const SKILLS_URL = 'https://github.com/acme/skills';

export const suite: BenchmarkSuite = function* () {
  const testMachine = machine();
  yield* measureInstalls(testMachine);
  yield* measureLaunches(testMachine);
  rmSync(testMachine.root, { recursive: true, force: true });
};

function* measureInstalls(testMachine: Machine): Iterable<string[]> {
  const before = (): void => rmSync(join(testMachine.project, '.agentworkforce'), { recursive: true, force: true });
  const existing = installExistingCli();
  for (const count of [14, 300]) {
    const pack = join(testMachine.root, `pack-${count}`);
    const personas = Array.from({ length: count }, (_, n) => [`personas/p-${n}.json`, createFlatPersona(`p-${n}`)]);
    writeFiles(pack, { 'package.json': { name: 'pack', version: '1.0.0' }, ...Object.fromEntries(personas) });
    const createInstallJob = (cli: string): TimedJob => ({
      before,
      run: () => runNode([cli, 'install', pack], { ...testMachine, env: { ...testMachine.env, ...EXISTING_ENV } }),
    });
    yield formatExistingComparison(
      `local \`install\`, ${count} personas`,
      ...measureMedians(15, createInstallJob(CLI), createInstallJob(existing)),
    );
  }
  before();
}

function* measureLaunches(testMachine: Machine): Iterable<string[]> {
  const names = Array.from({ length: 10 }, (_, n) => `skill-${n}`);
  const hosted: Files = {};
  for (const name of names) {
    hosted[`skills/${name}/SKILL.md`] =
      `---\nname: ${name}\ndescription: About ${name}\n---\n${'A step to take.\n'.repeat(300)}`;
    for (const file of ['reference/api.md', 'scripts/run.sh'])
      hosted[`skills/${name}/${file}`] = '# A line.\n'.repeat(200);
  }
  hostRepository(testMachine, SKILLS_URL, hosted);
  writeFiles(testMachine.project, {
    [`${PERSONAS}/plain.json`]: createFlatPersona('plain'),
    [`${PERSONAS}/skilled.json`]: createFlatPersona('skilled', {
      skills: names.map((name) => `${SKILLS_URL}#${name}`),
    }),
  });
  testMachine.fakeHarness('', ['claude']);
  runNode([CLI, 'skills', 'fetch'], testMachine);
  runNode([CLI, 'trust'], testMachine);
  // A launch removes its staged skills in the background. Wait, so that this does not slow the next job.
  const before = (): void => void spawnSync('sleep', ['0.1']);
  const createLaunchJob = (id: string): TimedJob => ({ before, run: () => runNode([CLI, 'agent', id], testMachine) });
  const [skilled, plain] = measureMedians(41, createLaunchJob('skilled'), createLaunchJob('plain'));
  yield [
    'launch with ten cached skills',
    formatMs(skilled),
    'no skills',
    formatMs(plain),
    `${formatMs(skilled - plain)} more`,
  ];
}
