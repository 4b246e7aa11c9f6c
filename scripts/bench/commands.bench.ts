import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, type Files, type Machine, machine, PERSONAS, writeFiles } from '@agentworkforce/testkit';
import { usePersona } from '@agentworkforce/workload-router';
import { dump } from 'js-yaml';
import { createFlatPersona, EXISTING_ENV, installExistingCli } from './existing-product.js';
import {
  type BenchmarkSuite,
  formatComparison,
  formatExistingComparison,
  measureMedians,
  runNode,
  type TimedJob,
} from './timing.js';

const ROUNDS = 15;
const LAUNCH_ARGS = ['agent', 'persona-1'];

export const suite: BenchmarkSuite = function* () {
  const [few, many, manyYaml] = [
    createPersonaMachine(10, 'json'),
    createPersonaMachine(1000, 'json'),
    createPersonaMachine(1000, 'yaml'),
  ];
  const cli = installExistingCli();
  const createExistingJob = (args: string[], testMachine: Machine): TimedJob => ({
    run: () => runNode([cli, ...args], { ...testMachine, env: { ...testMachine.env, ...EXISTING_ENV } }),
  });

  for (const args of [
    ['list'],
    ['show', 'persona-1'],
    ['sources', 'list'],
    ['harness', 'check'],
    [...LAUNCH_ARGS, '--dry-run'],
  ]) {
    yield formatExistingComparison(
      `\`${args.join(' ')}\``,
      ...measureMedians(ROUNDS, createCliJob(args, few), createExistingJob(args, few)),
    );
  }
  const removeMirrors = (): void =>
    rmSync(join(few.home, '.agentworkforce/workforce/mirrors'), { recursive: true, force: true });
  const [first, repeat, existingMs] = measureMedians(
    ROUNDS,
    { ...createCliJob(LAUNCH_ARGS, few), before: removeMirrors },
    createCliJob(LAUNCH_ARGS, few),
    createExistingJob(LAUNCH_ARGS, few),
  );
  yield formatExistingComparison('first launch, 50 files', first, existingMs);
  yield formatExistingComparison('repeat launch, 50 files', repeat, existingMs);

  for (const args of [['list'], LAUNCH_ARGS]) {
    const [ten, json, yaml] = measureMedians(
      ROUNDS,
      createCliJob(args, few),
      createCliJob(args, many),
      createCliJob(args, manyYaml),
    );
    yield formatComparison(`\`${args[0]}\`, 1,000 personas`, json, '10 personas', ten);
    yield formatComparison(`\`${args[0]}\`, 1,000 YAML personas`, yaml, '10 personas', ten);
  }
  const createSdkJob = (testMachine: Machine): TimedJob => ({
    run: () => usePersona('persona-1', { cwd: testMachine.project, env: testMachine.env }),
  });
  const [list, bare, sdkFew, sdkMany] = measureMedians(
    ROUNDS,
    createCliJob(['list'], few),
    { run: () => runNode(['-e', '0'], few) },
    createSdkJob(few),
    createSdkJob(many),
  );
  yield formatComparison('`list`', list, 'bare Node', bare);
  yield formatComparison('`usePersona`, 1,000 personas', sdkMany, '10 personas', sdkFew);
  for (const { root } of [few, many, manyYaml]) rmSync(root, { recursive: true, force: true });
};

function createCliJob(args: string[], testMachine: Machine): TimedJob {
  return { run: () => runNode([CLI, ...args], testMachine) };
}

/** Creates a repository with 50 source files and `count` committed personas. Its harnesses exit immediately. */
function createPersonaMachine(count: number, format: 'json' | 'yaml'): Machine {
  const project: Files = {};
  for (let n = 0; n < 50; n++)
    project[`src/part-${n % 7}/file-${n}.ts`] = `export const value${n} = ${n};\n`.repeat(60);
  for (let n = 0; n < count; n++) {
    const persona = createFlatPersona(`persona-${n}`);
    project[`${PERSONAS}/persona-${n}.${format}`] = format === 'json' ? persona : dump(persona);
  }
  const result = machine({ project });
  result.fakeHarness();
  writeFiles(result.bin, { claude: '#!/bin/sh\n[ "$1" != --version ] || echo 1.0.0\n' });
  return result;
}
