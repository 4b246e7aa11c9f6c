import type { Transcript } from '../adapter.js';
import { ADAPTERS } from '../adapters.js';
import type { JournalEntry } from '../journal.js';
import type { Spending } from '../outcome.js';
import type { HarnessPlan } from '../plan.js';

/** What this run alone used. The harness's logs say most; without them, its events and hooks are all there is. */
export function spendingIn(plan: HarnessPlan, transcript: Transcript, journal: JournalEntry[]): Spending[] {
  const { title, readLogs } = ADAPTERS[plan.harness];
  const logs = new Map<string, string>();
  const reported = new Map(transcript.spending);
  for (const { session_id, transcript_path, spent } of journal) {
    // The latest conversation goes last, also when it was open before.
    if (session_id && transcript_path) {
      logs.delete(session_id);
      logs.set(session_id, transcript_path);
    }
    if (spent) reported.set(spent.id, spent);
  }
  let logged: Spending[] = [];
  try {
    logged = readLogs?.({ logs, since: transcript.startedAt }) ?? [];
  } catch (error) {
    transcript.warnings.push(`${title}'s log of what it used could not be read: ${(error as Error).message}`);
  }
  const spending = logged.length > 0 ? logged : [...reported.values()];
  return spending.map(({ model = plan.model, usage, costUsd, isSum }) => ({ model, usage, costUsd, isSum }));
}
