import { constants } from 'node:os';
import { relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { EDIT_TOOLS, READ_TOOLS } from '@agentworkforce/workload-router';
import type { Transcript } from '../adapter.js';
import { ADAPTERS } from '../adapters.js';
import { findAbortReason, latestConversation, readJournal } from '../journal.js';
import type { Denial, HarnessOutcome } from '../outcome.js';
import { isInside, stagePaths } from '../paths.js';
import type { HarnessPlan } from '../plan.js';
import { totalOf } from '../spending.js';
import { spendingIn } from './spent.js';
import { signalOf } from './supervise.js';

/** How the harness's process ended. */
export interface Ending {
  exitCode: number;
  stoppedBy?: 'caller' | 'timeout' | 'missing-hooks' | 'session-start-hook';
  /** The end of what it printed besides its events. */
  otherOutput: string;
}

/** What a provider says of a model that it does not serve. */
const NO_SUCH_MODEL = /model.{0,80}(not found|not_found|does not exist|not exist|not supported|retired|deprecated)/i;

/** Puts together what the harness and the hooks reported. */
export function conclude(
  plan: HarnessPlan,
  transcript: Transcript,
  ending: Ending,
  redact: (text: string) => string,
): HarnessOutcome {
  const journal = readJournal(stagePaths(plan.place).journal);
  const denials = new Map(transcript.denials);
  for (const { denial } of journal) if (denial) denials.set(denial.callId, denial);
  const spending = spendingIn(plan, transcript, journal);
  const warnings = [...transcript.warnings, ...journal.flatMap(({ warning }) => warning ?? [])];

  const verdict = verdictOf(plan, transcript, ending);
  const isUnknown = transcript.unknownModel || journal.some((entry) => entry.unknownModel);
  if (isUnknown || NO_SUCH_MODEL.test(verdict.error ?? '')) {
    const advice = `${ADAPTERS[plan.harness].title} does not know the model "${plan.model}", or your login has no access to it. Choose another with --model.`;
    if (verdict.error) verdict.error += `\n${advice}`;
    else warnings.push(advice);
  }
  return {
    status: verdict.status,
    exitCode: ending.exitCode,
    output: transcript.output,
    ...(verdict.error && { error: redact(verdict.error) }),
    ...totalOf(spending),
    spending,
    conversationId: transcript.conversationId ?? latestConversation(stagePaths(plan.place).journal),
    denials: [...denials.values()].map((denial) => ({ tool: denial.tool, input: redact(subjectOf(denial, plan)) })),
    warnings: [...new Set(warnings)].map(redact),
  };
}

export function cancelledBeforeStart(signal: AbortSignal): HarnessOutcome {
  const exitCode = cancelledCode(signal);
  return { status: 'cancelled', exitCode, output: '', usage: null, costUsd: null, conversationId: null, denials: [] };
}

/** Harnesses differ in how they exit on a signal, and some exit 0. */
export function cancelledCode(signal: AbortSignal): number {
  return 128 + constants.signals[signalOf(signal)];
}

function verdictOf(
  plan: HarnessPlan,
  transcript: Transcript,
  ending: Ending,
): Pick<HarnessOutcome, 'status' | 'error'> {
  const { title } = ADAPTERS[plan.harness];
  const failed = (error: string) => ({ status: 'failed' as const, error });
  if (ending.stoppedBy === 'caller') return { status: 'cancelled' };
  if (ending.stoppedBy === 'timeout') {
    return {
      status: 'timeout',
      error: `${title} was stopped after ${plan.timeoutSeconds} s, its time limit (timeoutSeconds, or --timeout)`,
    };
  }
  if (ending.stoppedBy === 'session-start-hook')
    return failed(`a sessionStart hook blocked the launch: ${findAbortReason(stagePaths(plan.place).journal)}`);
  if (ending.stoppedBy)
    return failed(`${title} was stopped: it did not run the hooks that keep the persona's permissions`);
  if (!plan.headless) return { status: ending.exitCode === 0 ? 'completed' : 'failed' };
  if (transcript.error) return failed(`${title} failed: ${transcript.error}`);
  const said = stripVTControlCharacters(ending.otherOutput).trim();
  const detail = said && `: ${said}`;
  if (ending.exitCode !== 0) return failed(`${title} exited with status ${ending.exitCode}${detail}`);
  return transcript.finished ? { status: 'completed' } : failed(`${title} ended without an answer${detail}`);
}

/** Harnesses differ in whether they name a file by its absolute path. */
function subjectOf({ tool, input }: Denial, { place, cwd }: HarnessPlan): string {
  if (![...READ_TOOLS, ...EDIT_TOOLS].includes(tool)) return input;
  const path = resolve(cwd, input);
  return isInside(place.workRoot, path) ? relative(place.workRoot, path) : path;
}
