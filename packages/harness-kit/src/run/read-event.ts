import type { Transcript } from '../adapter.js';
import { ADAPTERS } from '../adapters.js';
import { parseJsonLine } from '../journal.js';
import type { HarnessEvent } from '../outcome.js';
import type { HarnessPlan } from '../plan.js';

const UNREAD = 'some events of the harness had a form that this version does not know, and were skipped';

/** Returns whether the line was an event. One of a form that a later harness brings must not end the launch. */
export function readEventLine(line: string, transcript: Transcript, plan: HarnessPlan): boolean {
  const event = parseJsonLine(line);
  if (!event) return false;
  // The caller's listener runs afterwards, so that its errors are not taken for the event's.
  const { emit } = transcript;
  const emitted: HarnessEvent[] = [];
  transcript.emit = (each) => emitted.push(each);
  try {
    ADAPTERS[plan.harness].readEvent(event, transcript, plan);
  } catch {
    if (!transcript.warnings.includes(UNREAD)) transcript.warnings.push(UNREAD);
  }
  transcript.emit = emit;
  for (const each of emitted) emit(each);
  return true;
}
