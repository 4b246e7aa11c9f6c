import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '@agentworkforce/session';
import { type Locations, parseLine, readLines, realPath, WorkforceError } from '@agentworkforce/workload-router';
import { validatePlanRecord, validateTrialRecord } from '../generated/result-validators.js';
import type { EvalSubject, PlanRecord, TrialRecord } from './records.js';

const MAX_RESULTS_BYTES = 256 * 2 ** 20;
const PLAN_RECORD_PREFIX = '{"version":1,"type":"plan","suite":';

export interface EvalResults {
  plans: PlanRecord[];
  trials: TrialRecord[];
  warnings: string[];
}

/** Returns the project's default results directory. */
export function getResultsDirectory({ home, checkoutRoot }: Locations): string {
  return join(home, 'evals', 'results', digest(checkoutRoot).slice(0, 32));
}

export function getResultsPath(locations: Locations, suite: string): string {
  const slug = suite.replace(/[^\w-]+/g, '-').slice(-60);
  return join(getResultsDirectory(locations), `${slug}-${digest(suite).slice(0, 8)}.jsonl`);
}

/** Lists the `.jsonl` files under `directory`, recursively. */
export function listResultsFiles(directory: string): string[] {
  const names = existsSync(directory) ? readdirSync(directory, { recursive: true, encoding: 'utf8' }) : [];
  return names.flatMap((name) => (name.endsWith('.jsonl') ? join(directory, name) : [])).sort();
}

/** Lists the results files in the directory of `file`, including `.old` backups. Skips other `.jsonl` data. */
export function listSiblingResultsFiles(file: string): string[] {
  const directory = realPath(dirname(file));
  const entries = existsSync(directory) ? readdirSync(directory, { withFileTypes: true }) : [];
  return entries
    .filter((entry) => entry.isFile() && /\.jsonl(\.\d+\.old)?$/.test(entry.name))
    .map(({ name }) => join(directory, name))
    .filter(startsWithPlanRecord);
}

function startsWithPlanRecord(path: string): boolean {
  const head = Buffer.alloc(PLAN_RECORD_PREFIX.length);
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    readSync(file, head);
  } catch {
    // An unreadable file, such as another user's, is also unreadable to the agent.
    return false;
  } finally {
    if (file !== undefined) closeSync(file);
  }
  return head.toString() === PLAN_RECORD_PREFIX;
}

/** Merges `files`, sorted by time. A launch that appears in several files is counted once. */
export function readResults(files: string[]): EvalResults {
  const plans: PlanRecord[] = [];
  const trials = new Map<string, TrialRecord>();
  const warnings: string[] = [];
  for (const file of files) {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_RESULTS_BYTES)
      throw new WorkforceError(
        'invalid-results',
        `${file} is too large: the limit is ${MAX_RESULTS_BYTES / 2 ** 20} MB`,
      );
    const lines = readLines(file);
    let corruptLineCount = 0;
    for (const record of lines.map(parseLine)) {
      if (validateTrialRecord(record)) trials.set(`${getTrialKey(record)} ${record.sessionId}`, record);
      else if (validatePlanRecord(record)) plans.push(record);
      else corruptLineCount++;
    }
    if (corruptLineCount > 0 && corruptLineCount === lines.length)
      throw new WorkforceError('invalid-results', `${file} contains no eval results of version 1`);
    if (corruptLineCount > 0) warnings.push(`${file}: ${corruptLineCount} of its ${lines.length} lines are corrupt`);
  }
  const compareByTime = (a: { at: string }, b: { at: string }): number => a.at.localeCompare(b.at);
  return { plans: plans.sort(compareByTime), trials: [...trials.values()].sort(compareByTime), warnings };
}

export function getSubjectKey({ persona, personaVersion, tier, harness, model }: EvalSubject): string {
  return JSON.stringify([persona, personaVersion, tier, harness, model]);
}

/** Records with the same key are attempts at the same trial. */
export function getTrialKey(
  trial: EvalSubject & Pick<TrialRecord, 'suite' | 'case' | 'caseVersion' | 'repeat'>,
): string {
  return JSON.stringify([trial.suite, trial.case, trial.caseVersion, trial.repeat]) + getSubjectKey(trial);
}
