import { constants } from 'node:os';
import { type EvalEvent, type EvalOptions, runSuite } from '@agentworkforce/evals';
import type { PersonaTier } from '@agentworkforce/workload-router';
import { count, say, shortPath, warn } from '../output.js';
import type { RoutingFlags } from '../routing-flags.js';
import { buildRunOptions } from '../soul/run-flags.js';
import { formatCost, formatSeconds, getFirstFailedCheck } from './format.js';
import { type OutputFlags, outputReport } from './report-command.js';

interface RunFlags
  extends RoutingFlags,
    OutputFlags,
    Pick<EvalOptions, 'repeats' | 'jobs' | 'shard' | 'out' | 'fresh' | 'guard'> {
  persona?: string[];
  tier?: PersonaTier[];
  case?: string[];
  budget?: number;
  trust?: boolean;
}

/** Returns a non-zero exit code only if a trial has no verdict. A `fail` verdict is a valid result. */
export async function runEvalCommand(suite: string, flags: RunFlags): Promise<number> {
  const {
    persona: personas,
    tier: tiers,
    case: cases,
    budget: budgetUsd,
    repeats,
    jobs,
    shard,
    out,
    fresh,
    guard,
  } = flags;
  const options = {
    ...buildRunOptions(flags),
    personas,
    tiers,
    cases,
    budgetUsd,
    repeats,
    jobs,
    shard,
    out,
    fresh,
    guard,
  };
  const { file, stopped, unjudged, report } = await runSuite(suite, { ...options, onEvent: printProgress });
  outputReport(report, flags, { file, stopped, unjudged });
  say(`The results are in ${shortPath(file)}`);
  if (unjudged === 0) return 0;
  if (stopped) say(`Stopped: ${stopped}.`);
  say(
    `No verdict yet for ${count(unjudged, 'trial')}. Run the suite again to resume${flags.fresh ? ', without --fresh' : ''}.`,
  );
  return options.signal?.aborted ? 128 + constants.signals[options.signal.reason as NodeJS.Signals] : 1;
}

function printProgress(event: EvalEvent): void {
  const { done, total } = event;
  if (event.type === 'planned') {
    say(`${count(total, 'trial')}${done > 0 ? `, of which ${done} done earlier` : ''}`);
    if (event.outdated > 0) {
      const description = `${count(event.outdated, 'trial')} must run again: the prompt, checks or starting files have changed`;
      warn(`${description}. To keep results across your commits, pin start.commit.`);
    }
    return;
  }
  const { trial } = event;
  const denialText = trial.denials ? `; permissions denied ${count(trial.denials.length, 'call')}` : '';
  const reason = trial.error ?? getFirstFailedCheck(trial);
  const name = `${trial.persona}@${trial.tier} ${trial.case} #${trial.repeat}`;
  say(
    `[${done}/${total}] ${trial.verdict.padEnd(5)} ${name} (${formatCost(trial)}, ${formatSeconds(trial.durationMs)})${reason ? ` ${reason}${denialText}` : ''}`,
  );
}
