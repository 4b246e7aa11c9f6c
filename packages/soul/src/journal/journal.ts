// Records what an agent's tools write during one session, so that it can be reported, held for review and undone.
import { appendLines, facultyOf, parseLine, readLines } from '@agentworkforce/workload-router';
import type { MemoryEntry } from '../memory/memories.js';
import type { MemoryEdit } from '../memory/memory-file.js';
import type { SoulPersona } from '../soul-persona.js';
import type { NarrativeEntry } from '../state/narrative.js';
import type { JsonEdit } from './json-edits.js';

export type Effect =
  | ({ type: 'memories' } & MemoryEdit)
  | { type: 'state' | 'reminders'; edits: JsonEdit[] }
  | { type: 'narrative'; entry: NarrativeEntry }
  /** The removal of a memory that only the provider at `target` has. */
  | { type: 'remote-memory'; target: string; entry: MemoryEntry };

/** `skipped` was not applied, and `kept` was not reverted, because the value had changed in the meantime. */
export type ChangeStatus = 'held' | 'applied' | 'skipped' | 'reverted' | 'kept';

/** The fields that applying or reverting an effect needs, since the persona's file may be gone by then. */
export type PersonaSnapshot = Pick<
  SoulPersona,
  | 'id'
  | 'scope'
  | 'folder'
  | 'otherStores'
  | 'repository'
  | 'projectScope'
  | 'userHome'
  | 'origin'
  | 'soul'
  | 'body'
  | 'evolution'
  | 'faculties'
>;

export interface JournalRecord {
  status: ChangeStatus;
  effect: Effect;
  /** Its write store is the one that the effect changes. */
  persona: PersonaSnapshot;
}

/** JSON Lines files of records. A record moves from `held` to `applied` to `closed`. */
export interface JournalPaths {
  held: string;
  applied: string;
  closed: string;
}

export interface Journal {
  /** Effects are only recorded. Reads through a persona with this journal include them. */
  isHeld: boolean;
  records: JournalRecord[];
  /** The file that records are appended to. Absent for a launch without a sandbox, which has no session record. */
  path?: string;
}

/** A held journal continues with the records of the session that is resumed. */
export function openJournal(paths: JournalPaths | undefined, isHeld: boolean): Journal {
  const path = isHeld ? paths?.held : paths?.applied;
  return { isHeld, records: isHeld && path ? readRecords(path) : [], path };
}

/** Call it before the write, so that a crash leaves no unrecorded one. Returns true if the write must be skipped. */
export function recordEffect(persona: SoulPersona, effect: Effect): boolean {
  const { journal } = persona;
  if (!journal) return false;
  const record: JournalRecord = { status: journal.isHeld ? 'held' : 'applied', effect, persona: takeSnapshot(persona) };
  if (journal.path) appendLines(journal.path, [record]);
  journal.records.push(record);
  return journal.isHeld;
}

/** The held effects on the write store, oldest first. */
export function listHeldEffects({ journal, folder }: SoulPersona): Effect[] {
  const records = journal?.isHeld ? journal.records : [];
  return records.filter(({ persona }) => persona.folder === folder).map(({ effect }) => effect);
}

/** A line that a crash truncated is skipped: its tool call had not returned. */
export function readRecords(path: string): JournalRecord[] {
  return readLines(path)
    .flatMap((line) => parseLine<JournalRecord>(line) ?? [])
    .filter(({ effect, persona }) => effect?.type && persona?.folder);
}

function takeSnapshot(persona: SoulPersona): PersonaSnapshot {
  const { id, scope, folder, otherStores, repository, projectScope, userHome, origin, evolution } = persona;
  const memoryFaculty = facultyOf(persona, 'memory');
  return {
    ...{ id, scope, folder, otherStores, repository, projectScope, userHome, origin, evolution },
    soul: { character: { personality: persona.soul?.character?.personality } },
    body: { interface: persona.body?.interface },
    faculties: memoryFaculty && [memoryFaculty],
  };
}
