import { join } from 'node:path';
import { digest } from '@agentworkforce/session';
import { copyTree } from '@agentworkforce/system';
import { contentHash } from '@agentworkforce/workload-router';
import type { EvalCase, EvalSuite } from '../suite/read-suite.js';
import { createSnapshot, type Snapshot, type SnapshotOptions } from './snapshot.js';

/** A copy of a case's inputs, taken at the start of the run. */
export interface StagedCase {
  /** A machine-independent hash of every input that can affect the result. */
  version: string;
  snapshot: Snapshot;
  checkFiles: string | undefined;
}

/** Cases with the same start state share a snapshot and its mirrors. */
export async function stageCases(
  suite: EvalSuite,
  options: Omit<SnapshotOptions, 'hidden'>,
): Promise<Map<EvalCase, StagedCase>> {
  const snapshots = new Map<string, Snapshot>();
  const staged = new Map<EvalCase, StagedCase>();
  for (const evalCase of suite.cases) {
    const { start, prompt, inputs, timeoutSeconds, checks } = evalCase;
    const directory = join(options.directory, 'starts', String(snapshots.size));
    const snapshot =
      snapshots.get(digest(start)) ?? (await createSnapshot(start, { ...options, directory, hidden: suite.hidden }));
    snapshots.set(digest(start), snapshot);
    const checkFiles = evalCase.checkFiles && join(options.directory, 'checks', String(staged.size));
    if (evalCase.checkFiles && checkFiles) copyTree(evalCase.checkFiles, checkFiles, { dereference: true });
    const content = { tree: snapshot.tree, setup: start.setup, files: checkFiles && contentHash(checkFiles) };
    staged.set(evalCase, {
      version: digest({ prompt, inputs, timeoutSeconds, checks, ...content }),
      snapshot,
      checkFiles,
    });
  }
  return staged;
}
