import { appendFileSync } from 'node:fs';
import type { Denial, Spending } from './outcome.js';
import { readTextIfPresent } from './text-files.js';

/** One line of the file through which hooks report to the launcher. A harness's SessionStart input is such a line. */
export interface JournalEntry {
  session_id?: string;
  /** The harness's own log of that conversation. */
  transcript_path?: string | null;
  denial?: Denial & { callId: string };
  warning?: string;
  /** A `sessionStart` hook blocked, so the launcher must stop the harness. */
  abortReason?: string;
  unknownModel?: boolean;
  /** What a request used, on a harness whose logs are not read. */
  spent?: Spending & { id: string };
}

export function writeJournal(path: string, entry: JournalEntry): void {
  appendFileSync(path, `${JSON.stringify(entry)}\n`, { mode: 0o600 });
}

export function readJournal(path: string): JournalEntry[] {
  return (readTextIfPresent(path) ?? '').split('\n').flatMap((line) => parseJsonLine<JournalEntry>(line) ?? []);
}

export function latestConversation(path: string): string | null {
  // The id becomes an argument of a later launch, so it must not look like a flag.
  const ids = readJournal(path).map((entry) => entry.session_id);
  return ids.findLast((id) => typeof id === 'string' && /^\w[\w-]*$/.test(id)) ?? null;
}

export function findAbortReason(path: string): string | undefined {
  return readJournal(path).find((entry) => entry.abortReason)?.abortReason;
}

/** The object on a line, or undefined for any other line. */
export function parseJsonLine<Shape>(line: string): Shape | undefined {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
