import program from '../generated/bulk.js';
import { type BulkJob, FINISHED_COUNT_INDEX, processBatches, type SharedBulkState } from './bulk-jobs.js';

/** The item count that justifies the startup cost of one more worker thread. */
const ITEMS_PER_THREAD = { stamp: 20_000, link: 5_000, copy: 1_000 };
const MAX_THREADS = 4;

/** Runs `job` on this thread, and on workers if it is large. Returns a fingerprint or FAILED for each path. */
export function runBulk(job: BulkJob, onProgress?: (progress: { done: number; total: number }) => void): Float64Array {
  const total = job.paths.length;
  const share: SharedBulkState = {
    counters: new Int32Array(new SharedArrayBuffer(8)),
    results: createSharedArray(total),
  };
  const threadCount = Math.floor(total / ITEMS_PER_THREAD[job.operation]);
  if (threadCount > 0) startThreads(job, share, threadCount);
  processBatches(job, share, (done) => onProgress?.({ done, total }));
  for (
    let done = Atomics.load(share.counters, FINISHED_COUNT_INDEX);
    done < total;
    done = Atomics.load(share.counters, FINISHED_COUNT_INDEX)
  ) {
    Atomics.wait(share.counters, FINISHED_COUNT_INDEX, done);
  }
  if (threadCount > 0) onProgress?.({ done: total, total });
  return share.results;
}

export function createSharedArray(count: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(8 * count));
}

function startThreads(job: BulkJob, share: SharedBulkState, threadCount: number): void {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const cores = process.getBuiltinModule('node:os').availableParallelism();
  for (let count = Math.min(threadCount, cores - 1, MAX_THREADS - 1); count > 0; count--) {
    const options = {
      eval: true,
      execArgv: [],
      workerData: { job, share },
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    };
    // A worker that fails to start takes no batch, so this thread processes them all.
    new Worker(program, options).on('error', () => {}).unref();
  }
}
