import { type Env, WorkforceError } from '@agentworkforce/workload-router';
import type { Transcript } from '../adapter.js';
import { ADAPTERS } from '../adapters.js';
import { findProgram } from '../detect.js';
import { findAbortReason, latestConversation, readJournal } from '../journal.js';
import type { HarnessEvent, HarnessOutcome } from '../outcome.js';
import { stagePaths } from '../paths.js';
import type { Command, HarnessPlan } from '../plan.js';
import { cancelledBeforeStart, cancelledCode, conclude, type Ending } from './conclude.js';
import { harnessEnv, redactor, referenceLookUp } from './environment.js';
import { confirmHooks } from './hook-probe.js';
import { readEventLine } from './read-event.js';
import { stageFiles, unstageFiles } from './stage.js';
import { runStopHooks } from './stop-hooks.js';
import { supervise } from './supervise.js';

const KEPT_CHARACTERS = 4000;
const JOURNAL_POLL_MS = 200;

export interface RunOptions {
  /** The launcher's environment: what the harness inherits, and where references get their values. */
  env: Env;
  /** Puts something in front of the command, such as the sandbox's guard. */
  wrap?: (command: Command) => Command;
  /** Stops the harness, politely and then by force. A reason such as `'SIGHUP'` is the signal to send first. */
  signal?: AbortSignal;
  /** Where to cache the check that the harness runs the launcher's hooks. Without it, every run repeats the check. */
  cacheDirectory?: string;
  onEvent?: (event: HarnessEvent) => void;
  /** Called with the harness's id of the conversation as soon as it is known, and again if the user starts another. */
  onConversation?: (id: string) => void;
}

/** Stages a plan's files and runs its harness to the end. */
export async function runHarness(plan: HarnessPlan, options: RunOptions): Promise<HarnessOutcome> {
  if (options.signal?.aborted) return cancelledBeforeStart(options.signal);
  const command = findHarness(plan, options.env);
  const lookUp = referenceLookUp(plan, options.env);
  const redact = redactor(plan, lookUp);
  const env = harnessEnv(plan, options.env, lookUp);
  try {
    await stageFiles(plan, lookUp);
    await confirmHooks(plan, command, { ...options, env });
    if (options.signal?.aborted) return cancelledBeforeStart(options.signal);
    const { transcript, ending } = await watch(plan, command, { ...options, env }, redact);
    return conclude(plan, transcript, ending, redact);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'E2BIG') throw error;
    throw new WorkforceError('too-large', `the system will not start ${plan.command} with variables this large`, {
      hint: "Keep each value in the persona's env under 128 KB, and all of them under 1 MB.",
    });
  } finally {
    unstageFiles(plan);
  }
}

/** The path of the plan's harness. */
export function findHarness({ harness, command }: HarnessPlan, env: Env): string {
  const path = findProgram(command, env);
  if (path) return path;
  const { title, npmPackage } = ADAPTERS[harness];
  throw new WorkforceError('harness-not-found', `${title} is not installed: no "${command}" on PATH`, {
    hint: `Install it with \`npm install --global ${npmPackage}\`, or choose another harness with --harness.`,
  });
}

async function watch(
  plan: HarnessPlan,
  command: string,
  { env, signal, onEvent, onConversation, wrap = (bare) => bare }: RunOptions,
  redact: (text: string) => string,
): Promise<{ transcript: Transcript; ending: Ending }> {
  const ending: Ending = { exitCode: 0, otherOutput: '' };
  const stopper = new AbortController();
  const stop = (cause: Ending['stoppedBy'], reason?: unknown): void => {
    ending.stoppedBy ??= cause;
    stopper.abort(reason);
  };
  const cancel = (): void => stop('caller', signal?.reason);
  const keep = (text: string): void => {
    ending.otherOutput = (ending.otherOutput + text).slice(-KEPT_CHARACTERS);
  };

  let hooksSeen = !plan.needsHooks;
  const transcript = newTranscript((event) => {
    if (event.type === 'tool') {
      hooksSeen ||= readJournal(stagePaths(plan.place).journal).length > 0;
      if (!hooksSeen) stop('missing-hooks', 'SIGKILL');
    }
    onEvent?.(event.type === 'tool' ? { ...event, input: redact(event.input) } : event);
  });
  let conversation: string | null = null;
  const noteConversation = (): void => {
    const id = transcript.conversationId ?? latestConversation(stagePaths(plan.place).journal);
    if (id && id !== conversation) onConversation?.(id);
    conversation = id;
  };
  const checkJournal = (): void => {
    noteConversation();
    const isAborted = plan.hookEvents.includes('sessionStart') && findAbortReason(stagePaths(plan.place).journal);
    if (isAborted) stop('session-start-hook');
  };
  const pipes = {
    onLine(line: string): void {
      if (!readEventLine(line, transcript, plan)) keep(`${line}\n`);
      if (transcript.conversationId) noteConversation();
    },
    onStderr(text: string): void {
      keep(text);
      onEvent?.({ type: 'stderr', text: redact(text) });
    },
  };

  signal?.addEventListener('abort', cancel, { once: true });
  const timer = plan.timeoutSeconds ? setTimeout(() => stop('timeout'), plan.timeoutSeconds * 1000) : undefined;
  const poll = setInterval(checkJournal, JOURNAL_POLL_MS);
  const start = async (args: string[], stdin: string): Promise<void> => {
    const supervision = { env, signal: stopper.signal, ...(plan.headless && { pipes: { ...pipes, stdin } }) };
    ending.exitCode = await supervise(wrap({ command, args, cwd: plan.cwd }), supervision);
  };
  const planContinuation = plan.headless && plan.hookEvents.includes('stop') && ADAPTERS[plan.harness].planContinuation;
  try {
    await start(plan.args, plan.stdin ?? '');
    while (planContinuation && transcript.finished && transcript.conversationId && ending.exitCode === 0) {
      const reason = await runStopHooks(plan, transcript, { env, signal: stopper.signal, wrap });
      if (!reason || ending.stoppedBy) break;
      transcript.finished = false;
      await start(planContinuation(plan.args, transcript.conversationId), reason);
    }
  } finally {
    clearTimeout(timer);
    clearInterval(poll);
    signal?.removeEventListener('abort', cancel);
  }
  if (ending.stoppedBy === 'caller' && signal) ending.exitCode = cancelledCode(signal);
  noteConversation();
  return { transcript, ending };
}

function newTranscript(emit: Transcript['emit']): Transcript {
  return {
    output: '',
    finished: false,
    startedAt: Date.now(),
    spending: new Map(),
    conversationId: null,
    denials: new Map(),
    pending: new Map(),
    warnings: [],
    emit,
  };
}
