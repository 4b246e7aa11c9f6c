import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { CLI, machine, PERSONAS, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { ensureRepository, MEDIUM } from './sandbox-repositories.js';
import { type BenchmarkSuite, formatMs, measureMedians, runNode } from './timing.js';

const TARGET_MS = 150;
const CASE_COUNT = 50;
const EDITED_FILE = 'src/part-0/area-0/file-1.ts';
const CHECK = 'sh check.sh';
const HARNESS_SCRIPT = `mkdir -p src/part-0/area-0; echo fixed >> ${EDITED_FILE}; echo '{"type":"result","is_error":false,"result":"Done"}'`;

/** Measures per-case overhead: CLI time with `--jobs 1`, minus the time of the fake harness and the check. */
export const suite: BenchmarkSuite = function* () {
  const checks = [{ run: CHECK }, { answer: 'Done' }, { changed: [EDITED_FILE] }];
  const createSuite = (length: number): object => ({
    personas: ['fixer'],
    tiers: ['minimum'],
    start: { repository: ensureRepository(MEDIUM) },
    cases: Array.from({ length }, (_, index) => ({ id: `c${index}`, prompt: 'Fix it.', checkFiles: 'checks', checks })),
  });
  const checkFiles = { 'check.sh': `grep -q fixed ${EDITED_FILE}` };
  const testMachine = machine({
    project: {
      'one.yaml': createSuite(1),
      'many.yaml': createSuite(CASE_COUNT),
      'checks/check.sh': checkFiles['check.sh'],
    },
    home: { [`${PERSONAS}/fixer.json`]: { id: 'fixer', harness: 'claude' } },
  });
  testMachine.fakeHarness(HARNESS_SCRIPT);
  const baselineDirectory = scratchDir();
  writeFiles(baselineDirectory, checkFiles);
  const runEval = (file: string, expected: number): void => {
    const { rows } = JSON.parse(runNode([CLI, 'eval', 'run', file, '--jobs', '1', '--fresh', '--json'], testMachine));
    if (rows[0].passed !== expected) throw new Error(`${rows[0].passed} of ${expected} cases passed`);
  };
  const [one, many, baselineMs] = measureMedians(
    5,
    { run: () => runEval('one.yaml', 1) },
    { run: () => runEval('many.yaml', CASE_COUNT) },
    {
      run: () =>
        execFileSync('sh', ['-c', `for _ in $(seq ${CASE_COUNT}); do claude; ${CHECK}; done`], {
          cwd: baselineDirectory,
          env: testMachine.env,
        }),
    },
  );
  for (const directory of [testMachine.root, baselineDirectory]) rmSync(directory, { recursive: true, force: true });

  const formatRow = (name: string, time: number): string[] => [
    name,
    formatMs(time),
    'target',
    formatMs(TARGET_MS),
    `${(time / TARGET_MS).toFixed(2)}× as long`,
  ];
  yield formatRow(
    `Overhead per case of ${CASE_COUNT}, 2,800 files, start-up included`,
    (many - baselineMs) / CASE_COUNT,
  );
  yield formatRow('Overhead of each further case', (many - one) / (CASE_COUNT - 1) - baselineMs / CASE_COUNT);
  yield ['A run of one case: the snapshot and a first mirror', formatMs(one), '', '', ''];
};
