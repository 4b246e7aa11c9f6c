// Record types of a JSONL results file.

/** The unit of measurement: one persona version, tier, harness and model. */
export interface EvalSubject {
  persona: string;
  personaVersion: string;
  intent: string;
  tier: 'minimum' | 'best-value' | 'best';
  harness: string;
  model: string;
}

/** The planned trials of a run, across all shards. */
export interface PlanRecord {
  version?: 1;
  type: 'plan';
  suite: string;
  at: string;
  /** Maps each case ID to a hash of its prompt, start state, checks and check files. */
  cases: Record<string, string>;
  subjects: PlannedSubject[];
}

export interface PlannedSubject extends EvalSubject {
  cases: string[];
  repeats: number;
}

/** One launch on one case. */
export interface TrialRecord extends EvalSubject {
  version?: 1;
  type: 'trial';
  suite: string;
  at: string;
  case: string;
  caseVersion: string;
  repeat: number;
  sessionId: string;
  /** An `error` verdict is excluded from pass rates, and the next run retries the trial. */
  verdict: 'pass' | 'fail' | 'error';
  error?: string;
  checks: CheckResult[];
  /** `null` if unknown. */
  costUsd: null | number;
  costEstimated: boolean;
  /** Harness run time, excluding checks. */
  durationMs: number;
  /** `answer` and `diff` are stored only for a `fail` verdict. */
  answer?: string;
  diff?: string;
  /** Tool calls denied by permissions, such as `Bash(npm test)`. */
  denials?: string[];
}

export interface CheckResult {
  name: string;
  passed: boolean;
  /** The failure reason. */
  detail?: string;
}
