import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Yields table rows: case name, measured value, baseline name, baseline value and ratio. */
export type BenchmarkSuite = () => AsyncIterable<string[]> | Iterable<string[]>;

/** Caches expensive fixtures between runs. */
export const BENCH_CACHE: string = join(tmpdir(), 'agentworkforce-bench');

export interface TimedJob {
  /** Runs before each timing, untimed. */
  before?: () => void;
  run: () => void;
}

/** Returns each job's median time in milliseconds. Jobs are interleaved, so that load spikes affect them equally. */
export function measureMedians<const T extends TimedJob[]>(rounds: number, ...jobs: T): { [K in keyof T]: number } {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, index) => {
      job.before?.();
      const start = performance.now();
      job.run();
      times[index]?.push(performance.now() - start);
    });
  }
  return times.map((list) => list.sort((a, b) => a - b)[list.length >> 1]) as { [K in keyof T]: number };
}

/** Runs Node synchronously and returns its stdout. Throws on failure, so that it is never timed as a fast run. */
export function runNode(args: string[], { project, env }: { project: string; env: Record<string, string> }): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: project,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}:\n${stderr}`);
  return stdout;
}

export function formatExistingComparison(name: string, measuredMs: number, existing: number): string[] {
  return [
    name,
    formatMs(measuredMs),
    'existing product',
    formatMs(existing),
    `${(existing / measuredMs).toFixed(1)}× faster`,
  ];
}

export function formatComparison(name: string, measuredMs: number, baselineName: string, baseline: number): string[] {
  return [
    name,
    formatMs(measuredMs),
    baselineName,
    formatMs(baseline),
    `${(measuredMs / baseline).toFixed(2)}× as long`,
  ];
}

export function formatMs(time: number): string {
  if (time >= 10_000) return `${(time / 1000).toFixed(1)} s`;
  return `${time.toFixed(time < 10 ? 1 : 0)} ms`;
}
