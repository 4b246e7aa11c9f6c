import { chmodSync, linkSync, lstatSync, utimesSync } from 'node:fs';
import { copyFile } from '@agentworkforce/system';
import {
  computeCopyFingerprint,
  computeFingerprint,
  computeTrustedFingerprint,
  NO_FINGERPRINT,
} from './fingerprint.js';
import { lstatIfExists, toDiskPath } from './paths.js';

export const FAILED = -1;

/** One file operation applied to many paths. */
export interface BulkJob {
  operation: 'stamp' | 'copy' | 'link';
  from: string;
  to?: string;
  paths: string[];
  /** For `copy`: each copy's mtime, and its mode if that differs from the source's. */
  times?: Float64Array;
  modes?: Int32Array;
  /** For `copy` without `times`: shared arrays that receive each source's fingerprint and size. */
  sources?: Record<'stamps' | 'sizes', Float64Array>;
}

/** Shared between threads: the next item's index, the count of finished items, and each item's result. */
export interface SharedBulkState {
  counters: Int32Array;
  results: Float64Array;
}

const NEXT_ITEM_INDEX = 0;
export const FINISHED_COUNT_INDEX = 1;
const BATCH_SIZE = 128;

/** Processes batches until none remain. Thread-safe. */
export function processBatches(
  job: BulkJob,
  { counters, results }: SharedBulkState,
  onBatch?: (finished: number) => void,
): void {
  for (;;) {
    const start = Atomics.add(counters, NEXT_ITEM_INDEX, BATCH_SIZE);
    const end = Math.min(start + BATCH_SIZE, results.length);
    if (start >= end) return;
    for (let item = start; item < end; item++) {
      try {
        results[item] = runBulkItem(job, item);
      } catch {
        results[item] = FAILED;
      }
    }
    const finished = Atomics.add(counters, FINISHED_COUNT_INDEX, end - start) + end - start;
    Atomics.notify(counters, FINISHED_COUNT_INDEX);
    onBatch?.(finished);
  }
}

/** Runs one item of `job`. Throws on failure. */
export function runBulkItem(job: BulkJob, item: number): number {
  const path = job.paths[item] as string;
  const source = toDiskPath(job.from, path);
  if (job.operation === 'stamp') {
    const stats = lstatIfExists(source);
    return stats ? computeFingerprint(stats) : FAILED;
  }
  const target = toDiskPath(job.to as string, path);
  if (job.operation === 'link') {
    linkSync(source, target);
    return NO_FINGERPRINT;
  }
  const stats = copyFile(source, target, { exclusive: true });
  const timeMs = job.times?.[item] ?? stats.mtimeMs;
  if (job.sources) {
    job.sources.stamps[item] = computeTrustedFingerprint(stats);
    job.sources.sizes[item] = stats.size;
  }
  const mode = job.modes?.[item] ?? -1;
  if (mode >= 0) chmodSync(target, mode);
  utimesSync(target, timeMs / 1000, timeMs / 1000);
  return computeCopyFingerprint(lstatSync(target));
}
