import { randomBytes } from 'node:crypto';
import { type MemoryScope, WorkforceError } from '@agentworkforce/workload-router';
import { checkInput } from '../check-input.js';
import { validateReminderFile } from '../generated/record-validators.js';
import type { SoulPersona } from '../soul-persona.js';
import { type Document, readDocument, updateDocument } from '../storage/document.js';
import type { Reminder, ReminderFile } from '../storage/records.js';
import { isolateScope, listStoreViews } from '../storage/stores.js';
import { parseTime } from './clock.js';

const MAX_REMINDERS = 1000;

export const REMINDERS: Document<ReminderFile> = {
  name: 'reminders',
  validate: validateReminderFile,
  effectType: 'reminders',
  initial: () => ({ version: 1, reminders: [] }),
};

export type ScopedReminder = Reminder & { scope: MemoryScope };

/** The reminders of every store, soonest first. */
export function readReminders(persona: SoulPersona): ScopedReminder[] {
  return listStoreViews(persona)
    .flatMap((view) => readDocument(view, REMINDERS).reminders.map((reminder) => ({ ...reminder, scope: view.scope })))
    .sort((a, b) => Date.parse(a.dueAt) - Date.parse(b.dueAt));
}

export async function addReminder(persona: SoulPersona, input: unknown): Promise<ScopedReminder> {
  const { text, dueAt } = checkInput('reminder_add', input);
  if (!persona.rhythm?.heartbeat?.enabled) {
    throw new WorkforceError('no-heartbeat', `"${persona.id}" has no heartbeat to deliver a reminder`, {
      hint: 'Set rhythm.heartbeat.enabled to true.',
    });
  }
  const due = parseTime(dueAt, persona.rhythm.timezone);
  if (!due) throw new WorkforceError('invalid-input', `"${dueAt}" is not a date and time such as 2030-05-01T09:00`);
  const reminder = {
    id: `rem_${randomBytes(4).toString('hex')}`,
    text,
    dueAt: due.toISOString(),
    origin: persona.origin,
  };
  await updateDocument(isolateScope(persona, persona.scope), REMINDERS, ({ reminders }) => {
    if (reminders.push(reminder) > MAX_REMINDERS)
      throw new WorkforceError('queue-full', `${MAX_REMINDERS} reminders are waiting already`);
  });
  return { ...reminder, scope: persona.scope };
}

export async function removeReminder(persona: SoulPersona, id: string): Promise<ScopedReminder> {
  const [removed] = await removeReminders(persona, [id]);
  if (!removed) throw new WorkforceError('unknown-reminder', `"${persona.id}" has no reminder ${id}`);
  return removed;
}

/** Returns the reminders that were removed. */
export async function removeReminders(persona: SoulPersona, ids: string[]): Promise<ScopedReminder[]> {
  const isListed = ({ id }: Reminder): boolean => ids.includes(id);
  const removed: ScopedReminder[] = [];
  for (const view of listStoreViews(persona).filter((each) => readReminders(each).some(isListed))) {
    await updateDocument(view, REMINDERS, (file) => {
      removed.push(...file.reminders.filter(isListed).map((reminder) => ({ ...reminder, scope: view.scope })));
      file.reminders = file.reminders.filter((reminder) => !isListed(reminder));
    });
  }
  return removed;
}
