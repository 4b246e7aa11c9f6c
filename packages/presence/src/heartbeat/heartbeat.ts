import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { consentFor, type LaunchOptions, obtainConsent } from '@agentworkforce/session';
import {
  getSkipReason,
  HEARTBEAT,
  readDocument,
  removeReminders,
  type SkipReason,
  updateDocument,
  withLock,
} from '@agentworkforce/soul';
import { shellLine, WorkforceError } from '@agentworkforce/workload-router';
import { findPersona, type PersonaLookup } from '../query-persona.js';
import { composeMessage } from './compose.js';
import { pollDueReminders, pollSources, type UpdateItem } from './poll-sources.js';

export interface HeartbeatOptions extends LaunchOptions {
  /** Reports what a tick would do without running a model or writing. */
  dryRun?: boolean;
  now?: Date;
}

export interface TickResult {
  spoke: boolean;
  /** Why no message was sent. Undefined in a dry run that would send one. */
  reason?: SkipReason | 'busy';
  news: UpdateItem[];
  message?: string;
  /** True if `heartbeat.command` received the message. Otherwise the caller must display it. */
  deliveredByCommand?: boolean;
}

const DELIVERY_TIMEOUT_MS = 60_000;
const TWO_DAYS_MS = 2 * 86_400_000;

/** Runs one tick: sends a message if the rhythm allows it and a source has updates. Unreported updates stay pending. */
export async function heartbeat(selector: string, options: HeartbeatOptions = {}): Promise<TickResult> {
  const lookup = findPersona(selector, options);
  const { persona, resolution, locations } = lookup;
  if (!persona.rhythm?.heartbeat?.enabled) return { spoke: false, reason: 'disabled', news: [] };
  if (options.dryRun) return runTick(selector, lookup, options);
  await obtainConsent(consentFor(resolution, locations), options.trust, locations.home);
  let hasStarted = false;
  const startTick = (): Promise<TickResult> => {
    hasStarted = true;
    return runTick(selector, lookup, options);
  };
  return withLock(persona.folder, join(persona.folder, 'tick'), startTick, { wait: false }).catch((error) => {
    if (hasStarted || error.code !== 'busy') throw error;
    return { spoke: false, reason: 'busy', news: [] };
  });
}

async function runTick(selector: string, lookup: PersonaLookup, options: HeartbeatOptions): Promise<TickResult> {
  const { persona } = lookup;
  const { now = new Date(), dryRun } = options;
  const { command } = persona.rhythm?.heartbeat ?? {};
  const { sentAt, seen, undelivered } = readDocument(persona, HEARTBEAT);
  const context = { ...lookup, seen, now, cwd: options.cwd, env: options.env };
  const reason = getSkipReason(persona.rhythm ?? {}, sentAt, now);
  if (reason && (reason !== 'too-soon' || pollDueReminders(context).news.length === 0))
    return { spoke: false, reason, news: [] };

  const updates = undelivered ? { news: [], seen: {}, reminderIds: [] } : await pollSources(context);
  const { news } = updates;
  if (dryRun)
    return {
      spoke: false,
      news,
      message: undelivered,
      ...(!undelivered && news.length === 0 && { reason: 'no-news' }),
    };

  const composed =
    undelivered || news.length === 0 ? undefined : await composeMessage(selector, updates, lookup, options);
  const { message = undelivered, news: reportedUpdates = news, seen: nextCursors = updates.seen } = composed ?? {};
  // Store the message before delivery, so that a failed delivery is retried without another model run.
  await updateDocument(persona, HEARTBEAT, (file) => {
    Object.assign(file.seen, nextCursors);
    file.undelivered = message;
  });
  if (message === undefined) return { spoke: false, reason: 'no-news', news };
  if (updates.reminderIds.length > 0) await removeReminders(persona, updates.reminderIds);
  if (command) await deliverMessage(command, message, lookup, options);
  await updateDocument(persona, HEARTBEAT, (file) => {
    file.sentAt = [...file.sentAt.filter((time) => now.getTime() - Date.parse(time) < TWO_DAYS_MS), now.toISOString()];
    delete file.undelivered;
  });
  return { spoke: true, news: reportedUpdates, message, deliveredByCommand: command !== undefined };
}

async function deliverMessage(
  command: string[],
  message: string,
  { locations }: PersonaLookup,
  { env, signal }: HeartbeatOptions,
): Promise<void> {
  const [executable = '', ...args] = command;
  // Redirect the command's stdout to stderr, because stdout is reserved for the caller's output.
  const child = spawn(executable, args, {
    cwd: locations.projectRoot,
    env,
    signal,
    timeout: DELIVERY_TIMEOUT_MS,
    killSignal: 'SIGKILL',
    stdio: ['pipe', 2, 2],
  });
  // Ignore EPIPE: the command need not read stdin.
  child.stdin?.on('error', () => {}).end(`${message}\n`);
  const reason = await once(child, 'exit').then(
    ([code, exitSignal]) =>
      code === 0 ? undefined : exitSignal ? `terminated by ${exitSignal}` : `exited with code ${code}`,
    (error: Error) => error.message,
  );
  if (!reason) return;
  throw new WorkforceError('not-delivered', `${shellLine([executable])} did not deliver the message: ${reason}`, {
    hint: 'The next tick retries the delivery.',
  });
}
