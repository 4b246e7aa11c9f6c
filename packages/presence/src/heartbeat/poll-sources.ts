import type { LaunchOptions } from '@agentworkforce/session';
import { type HeartbeatFile, readReminders, toLocalTime } from '@agentworkforce/soul';
import type { PersonaLookup } from '../query-persona.js';
import { pollNewCommits } from './workspace-digest.js';

export interface UpdateItem {
  source: 'reminder' | 'workspace-digest' | 'upgrade-notify';
  text: string;
}

/** The items already reported, keyed by source and directory. */
export type SourceCursors = HeartbeatFile['seen'];

export interface PollContext extends PersonaLookup, Pick<LaunchOptions, 'cwd' | 'env'> {
  seen: SourceCursors;
  now: Date;
}

/** A source's updates, and the cursors to store once they are reported. */
export interface PollResult {
  texts: string[];
  seen: SourceCursors;
}

export interface PolledUpdates {
  news: UpdateItem[];
  seen: SourceCursors;
  reminderIds: string[];
}

const SOURCES: [UpdateItem['source'], (context: PollContext) => PollResult | Promise<PollResult>][] = [
  ['workspace-digest', pollNewCommits],
  ['upgrade-notify', async (context) => (await import('./upgrade-notify.js')).pollNewVersions(context)],
];

const MAX_REMINDERS = 20;

/** Polls each configured source for updates since the last message. */
export async function pollSources(context: PollContext): Promise<PolledUpdates> {
  const updates = pollDueReminders(context);
  for (const [source, read] of SOURCES) {
    if (!context.persona.rhythm?.heartbeat?.sources?.includes(source)) continue;
    const { texts, seen } = await read(context);
    updates.news.push(...texts.map((text) => ({ source, text })));
    Object.assign(updates.seen, seen);
  }
  return updates;
}

export function pollDueReminders({ persona, now }: PollContext): PolledUpdates {
  const due = readReminders(persona)
    .filter(({ dueAt }) => Date.parse(dueAt) <= now.getTime())
    .slice(0, MAX_REMINDERS);
  return {
    news: due.map(({ text, dueAt }) => ({
      source: 'reminder',
      text: `${text} (due ${toLocalTime(new Date(dueAt), persona.rhythm?.timezone).text})`,
    })),
    seen: {},
    reminderIds: due.map(({ id }) => id),
  };
}
