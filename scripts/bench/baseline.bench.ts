import { execFileSync } from 'node:child_process';
import { CLI } from '@agentworkforce/testkit';
import { createFirstLaunchJob, createLaunchMachine, createRepeatLaunchJob } from './launches.js';
import { ensureRepository, LARGE, MEDIUM } from './sandbox-repositories.js';
import { type BenchmarkSuite, formatComparison, measureMedians, runNode } from './timing.js';

/** Compares this build with the `cli.js` at the path in `BENCH_BASELINE`. */
export const suite: BenchmarkSuite = function* () {
  const baselineCli = process.env.BENCH_BASELINE;
  if (!baselineCli) return;
  for (const [label, spec, firstRounds, repeatRounds] of [
    ['2,800 files', MEDIUM, 9, 41],
    ['80,000 files', LARGE, 3, 7],
  ] as const) {
    if (spec === LARGE && process.env.BENCH_QUICK) return;
    const project = ensureRepository(spec);
    const current = createLaunchMachine(project);
    const baseline = createLaunchMachine(project);
    const first = measureMedians(
      firstRounds,
      createFirstLaunchJob(current),
      createFirstLaunchJob(baseline, [], baselineCli),
    );
    yield formatComparison(`first launch, ${label}`, first[0], 'baseline', first[1]);
    const repeat = measureMedians(
      repeatRounds,
      createRepeatLaunchJob(current),
      createRepeatLaunchJob(baseline, [], baselineCli),
    );
    yield formatComparison(`repeat launch, ${label}`, repeat[0], 'baseline', repeat[1]);
    if (spec === MEDIUM) {
      const list = measureMedians(
        41,
        { run: () => runNode([CLI, 'list'], current) },
        { run: () => runNode([baselineCli, 'list'], baseline) },
      );
      yield formatComparison('`list`', list[0], 'baseline', list[1]);
    }
    execFileSync('rm', ['-rf', current.root, baseline.root]);
  }
};
