import { type MemoryScope, maskData } from '@agentworkforce/workload-router';
import { omitOrigins } from '../storage/origin.js';
import type { Reminder } from '../storage/records.js';
import { type ChangeStatus, type Effect, type JournalPaths, type JournalRecord, readRecords } from './journal.js';
import type { JsonEdit } from './json-edits.js';

/** One write of the agent to its persona's memories, state or reminders. */
export interface PersonaChange {
  type: 'memory' | 'reminder' | 'state' | 'narrative';
  action: 'added' | 'changed' | 'removed';
  /** The id of the memory or the reminder, or the path of the state's field. */
  id?: string;
  /** The new value, or the one that was removed. */
  text: string;
  scope: MemoryScope;
  status: ChangeStatus;
}

type Description = Omit<PersonaChange, 'scope' | 'status'>;

/** The state gate maintains these fields. */
const DERIVED_FIELDS = ['lastUpdatedAt', 'stateHistory', 'relationship.stageHistory'];

export function readChanges({ closed, applied, held }: JournalPaths): PersonaChange[] {
  return describeRecords([applied, held, closed].flatMap(readRecords));
}

export function describeRecords(records: JournalRecord[]): PersonaChange[] {
  const changes = records.flatMap(({ effect, status, persona: { scope } }) =>
    describeEffect(effect).map((description) => ({ ...description, scope, status })),
  );
  return maskData(changes);
}

function describeEffect(effect: Effect): Description[] {
  if (effect.type === 'narrative') return [{ type: 'narrative', action: 'added', text: effect.entry.text }];
  if (effect.type === 'remote-memory') {
    return [{ type: 'memory', action: 'removed', id: effect.entry.id, text: effect.entry.content }];
  }
  if (effect.type !== 'memories') {
    return effect.edits.flatMap(effect.type === 'state' ? describeStateEdit : describeReminderEdit);
  }
  return [...effect.added, ...effect.removed].map((entry, index) => {
    const action = index >= effect.added.length ? 'removed' : entry.supersedes ? 'changed' : 'added';
    return { type: 'memory', action, id: entry.id, text: entry.content };
  });
}

function describeStateEdit(edit: JsonEdit): Description[] {
  const id = edit.path.join('.');
  const { action, value } = summarizeEdit(edit);
  // The gate logs an event for each trait, milestone and stage, and drops the oldest events.
  const isGateEvent =
    id === 'eventLog' && (action === 'removed' || (value as { source?: string }).source?.startsWith('gate:'));
  if (DERIVED_FIELDS.includes(id) || isGateEvent) return [];
  return [{ type: 'state', action, id, text: typeof value === 'string' ? value : JSON.stringify(omitOrigins(value)) }];
}

function describeReminderEdit(edit: JsonEdit): Description[] {
  const { action, value } = summarizeEdit(edit);
  const { id, text, dueAt } = value as Reminder;
  return [{ type: 'reminder', action, id, text: `${text} (due ${dueAt})` }];
}

function summarizeEdit(edit: JsonEdit): { action: PersonaChange['action']; value: unknown } {
  if ('item' in edit) return { action: edit.toCount > edit.fromCount ? 'added' : 'removed', value: edit.item };
  if (edit.to === undefined) return { action: 'removed', value: edit.from };
  return { action: edit.from === undefined ? 'added' : 'changed', value: edit.to };
}
