import {
  collectGarbage,
  hasUndoableChanges,
  recoverSessions,
  removeSession,
  type SessionRecord,
} from '@agentworkforce/sandbox';
import {
  applyWholeSession,
  discardWholeSession,
  hasAppliedPersonaChanges,
  listPersonaChanges,
  undoWholeSession,
} from '@agentworkforce/session/session-changes';
import type { Diagnostic } from '@agentworkforce/workload-router';
import { count, printDiagnostics, printJson, say } from '../output.js';
import { formatSettlement } from '../settlement.js';
import { formatPersonaChanges } from '../soul/persona-changes.js';
import { chooseSession, type Flags, here } from './choose.js';

const REPLAY_OPTIONS = { env: process.env, warn: (diagnostic: Diagnostic): void => printDiagnostics([diagnostic]) };

export async function apply(id: string | undefined, { json }: Flags): Promise<number> {
  const { home, record } = chooseSession(id, isHeld);
  const applied = await applyWholeSession(home, record, REPLAY_OPTIONS);
  const settlement = { ...applied, personaChanges: await listPersonaChanges(home, record.id) };
  report(json, settlement, [formatSettlement(settlement)]);
  return settlement.unsettled ? 1 : 0;
}

export async function discard(id: string | undefined, { json }: Flags): Promise<void> {
  const { home, record } = chooseSession(id, isHeld);
  await discardWholeSession(home, record, REPLAY_OPTIONS);
  const what =
    record.state === 'held' || record.state === 'interrupted' ? 'its changes' : 'the files that it set aside';
  report(json, { sessionId: record.id, discarded: true }, [`${record.id}: discarded ${what}`]);
}

export async function undo(id: string | undefined, { json }: Flags): Promise<number> {
  const { home, record } = chooseSession(id, isUndoCandidate);
  const undone = await undoWholeSession(home, record, REPLAY_OPTIONS);
  const personaChanges = await listPersonaChanges(home, record.id);
  const { restored, left, refs, refsLeft, undoneAt } = undone;
  report(json, { ...undone, personaChanges }, [
    `${record.id}: put back ${count(restored.length, 'file')} and ${count(refs.length, 'ref')}`,
    ...refs.flatMap(({ name, was }) => (was ? `  ${name} was ${was}` : [])),
    ...(undoneAt ? [`  the agent's versions are in ${undoneAt}`] : []),
    ...left.map(
      ({ path, keptAt, reason }) =>
        `  left ${path}${reason ? `: ${reason}` : ', which has changed since'}${keptAt ? `; the earlier version is ${keptAt}` : ''}`,
    ),
    ...refsLeft.map((name) => `  left ${name}, which has moved since`),
    ...(undone.retryable ? [`  close those files and run \`agentworkforce sessions undo ${record.id}\` again`] : []),
    ...formatPersonaChanges(personaChanges, true).map((line) => `  ${line}`),
  ]);
  return undone.retryable ? 1 : 0;
}

export async function recover(id: string | undefined, { json, all }: Flags): Promise<number> {
  const { home, projectRoot } = here();
  const filter = id === undefined ? { projectRoot: all ? undefined : projectRoot } : chooseSession(id).record;
  const recovered = await Promise.all(
    recoverSessions(home, process.env, filter).map(async (settlement) => ({
      ...settlement,
      personaChanges: await listPersonaChanges(home, settlement.sessionId),
    })),
  );
  report(
    json,
    { recovered },
    recovered.length > 0 ? recovered.map((settlement) => formatSettlement(settlement)) : ['Nothing to recover.'],
  );
  return recovered.some(({ unsettled }) => unsettled) ? 1 : 0;
}

export function gc(id: string | undefined, { json, all, maxAge }: Flags & { maxAge?: number }): void {
  const { home } = here();
  const maxAgeDays = all ? 0 : maxAge;
  const collected =
    id === undefined
      ? collectGarbage(home, maxAgeDays === undefined ? {} : { maxAgeDays })
      : removeSession(home, chooseSession(id).record);
  const { mirrors, sessions, bytes, kept, warnings } = collected;
  report(json, collected, [
    `Removed ${count(mirrors.length, 'mirror')} and ${count(sessions.length, 'session')} (${(bytes / 2 ** 20).toFixed(1)} MB).`,
    ...kept.map((name) => `  kept ${name}: it holds work that is not in the project`),
    ...warnings.map((warning) => `  warning: ${warning}`),
  ]);
}

/** An unsettled session is chosen too, so that `undo` names the step that it needs instead of undoing an earlier one. */
function isUndoCandidate(record: SessionRecord, home: string): boolean {
  if (record.state === 'settled') return hasUndoableChanges(home, record) || hasAppliedPersonaChanges(home, record.id);
  return record.state !== 'undone' && record.state !== 'discarded';
}

function isHeld({ state }: SessionRecord): boolean {
  return state === 'held';
}

function report(json: boolean | undefined, data: object, lines: string[]): void {
  if (json) printJson(data);
  else say(lines.join('\n'));
}
