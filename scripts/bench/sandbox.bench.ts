import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { CLI, git, type Machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { createFlatPersona, EXISTING_ENV, installExistingCli } from './existing-product.js';
import {
  createFirstLaunchJob,
  createLaunchMachine,
  createRepeatLaunchJob,
  EDITED_FILE,
  flushDisk,
  LAUNCH_ARGS,
  setHarness,
} from './launches.js';
import { ensureDependencies, ensureRepository, LARGE, MEDIUM } from './sandbox-repositories.js';
import {
  type BenchmarkSuite,
  formatComparison,
  formatExistingComparison,
  formatMs,
  measureMedians,
  runNode,
} from './timing.js';

const OPEN_FILE_COUNT = 3000;
const IDLE_MS = 20_000;

export const suite: BenchmarkSuite = async function* () {
  for (const [label, spec, rounds] of [
    ['2,800 files', MEDIUM, 7],
    ['80,000 files', LARGE, 3],
  ] as const) {
    const testMachine = createLaunchMachine(ensureRepository(spec));
    const existing = {
      run: () =>
        runNode([installExistingCli(), ...LAUNCH_ARGS], {
          ...testMachine,
          env: { ...testMachine.env, ...EXISTING_ENV },
        }),
    };
    installExistingCli();
    const [first, repeat] = measureMedians(
      rounds,
      createFirstLaunchJob(testMachine),
      createRepeatLaunchJob(testMachine),
    );
    let branch = 'main';
    const [switched] = measureMedians(rounds + 1, {
      ...createRepeatLaunchJob(testMachine),
      before() {
        branch = branch === 'main' ? 'other' : 'main';
        git(testMachine.project, 'checkout', '--quiet', branch);
      },
    });
    const memory = [createRepeatLaunchJob, createFirstLaunchJob].map((launch) =>
      measurePeakMemory(testMachine, launch),
    );
    const live = await measureLiveSync(label, testMachine);
    const [existingMs] = measureMedians(spec === LARGE ? 1 : rounds, { before: flushDisk, ...existing });
    yield formatExistingComparison(`first launch, ${label}`, first, existingMs);
    yield formatExistingComparison(`repeat launch, ${label}`, repeat, existingMs);
    yield formatExistingComparison(`repeat launch after a 500-file branch switch, ${label}`, switched, existingMs);
    yield [`peak memory of a repeat launch, ${label}`, memory[0] ?? '', 'a first launch', memory[1] ?? '', ''];
    yield* live;
    if (spec === MEDIUM) yield* [...measureDependencies(testMachine), measureOpenFiles(testMachine)];
    git(testMachine.project, 'checkout', '--quiet', '--force', 'main');
    execFileSync('rm', ['-rf', testMachine.root]);
  }
};

function measurePeakMemory(testMachine: Machine, launch: typeof createFirstLaunchJob): string {
  const [probe, report] = [join(testMachine.root, 'memory.cjs'), join(testMachine.root, 'memory')];
  writeFileSync(
    probe,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(report)}, '' + process.resourceUsage().maxRSS));`,
  );
  measureMedians(1, launch(testMachine, ['--require', probe]));
  return `${Math.round(Number(readText(report)) / 1024)} MB`;
}

/** Before a file is replaced, the descriptors of all of the user's processes are inspected. */
function measureOpenFiles(testMachine: Machine): string[] {
  const [baseline] = measureMedians(15, createRepeatLaunchJob(testMachine));
  const descriptors = Array.from({ length: OPEN_FILE_COUNT }, () => openSync(CLI, 'r'));
  const [time] = measureMedians(15, createRepeatLaunchJob(testMachine));
  for (const descriptor of descriptors) closeSync(descriptor);
  const name = `repeat launch with ${OPEN_FILE_COUNT.toLocaleString('en')} files open in other processes`;
  return formatComparison(name, time, 'none', baseline).with(-1, `${formatMs(time - baseline)} more`);
}

function* measureDependencies(testMachine: Machine): Iterable<string[]> {
  const [stored, installed] = [ensureDependencies(), join(testMachine.project, 'node_modules')];
  const measureLaunches = (): number[] => [
    ...measureMedians(5, createFirstLaunchJob(testMachine)),
    ...measureMedians(15, createRepeatLaunchJob(testMachine)),
  ];
  const without = measureLaunches();
  renameSync(stored, installed);
  try {
    for (const [label, readonlyPatterns] of [
      ['', []],
      [', read-only', ['node_modules/']],
    ] as const) {
      writeFiles(testMachine.home, {
        [`${PERSONAS}/bench.json`]: createFlatPersona('bench', { mount: { readonlyPatterns } }),
      });
      for (const [n, time] of measureLaunches().entries()) {
        const [name, plain] = [
          `${n === 0 ? 'first' : 'repeat'} launch with a 50,000-file node_modules`,
          without[n] ?? 0,
        ];
        yield formatComparison(name + label, time, 'none', plain).with(-1, `${formatMs(time - plain)} more`);
      }
    }
  } finally {
    renameSync(installed, stored);
  }
}

/** Measures the launcher's idle CPU use (from /proc), and sync latency to the mirror and back to the project. */
async function measureLiveSync(label: string, testMachine: Machine): Promise<string[][]> {
  if (process.platform !== 'linux') return [];
  setHarness(
    testMachine,
    'echo ready; while read -r word; do until grep -qs "$word" ping; do sleep 0.002; done; echo seen; echo "$word" > pong; done',
  );
  const launcher = spawn(process.execPath, [CLI, ...LAUNCH_ARGS], {
    cwd: testMachine.project,
    env: testMachine.env,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  await once(launcher.stdout, 'data');
  await wait(5000);
  const readCpuMs = (): number => Number.parseInt(readFileSync(`/proc/${launcher.pid}/schedstat`, 'utf8'), 10) / 1e6;
  const before = readCpuMs();
  await wait(IDLE_MS);
  const idle = ((readCpuMs() - before) / IDLE_MS) * 100;
  const [toMirrorMs, toProjectMs] = [[0], [0]];
  for (let n = 0; n < 10; n++) {
    writeFiles(testMachine.project, { ping: '', ...(n === 0 && { pong: '' }) });
    await wait(300);
    launcher.stdin.write(`word-${n}\n`);
    const start = performance.now();
    writeFiles(testMachine.project, { ping: `word-${n}` });
    await once(launcher.stdout, 'data');
    const receivedAt = performance.now();
    while (readText(testMachine.project, 'pong') !== `word-${n}\n`) await wait(2);
    toMirrorMs.push(receivedAt - start);
    toProjectMs.push(performance.now() - receivedAt);
  }
  launcher.stdin.end();
  await once(launcher, 'exit');
  for (const name of ['ping', 'pong']) rmSync(join(testMachine.project, name));
  setHarness(testMachine, `echo edit >> ${EDITED_FILE}`);
  return [
    [`idle CPU during a launch, ${label}`, `${idle.toFixed(2)}%`, '', '', ''],
    [
      `slowest of 10 edits to reach the agent, ${label}`,
      formatMs(Math.max(...toMirrorMs)),
      'to reach the user',
      formatMs(Math.max(...toProjectMs)),
      '',
    ],
  ];
}
