import { join } from 'node:path';
import type { SoulPersona } from '../soul-persona.js';
import { readLog } from '../storage/json-lines.js';
import { listStoreViews } from '../storage/stores.js';
import type { DriftFinding } from './check-reply.js';

/** A line of `drift-scores.jsonl`. Each record has the full state needed to resume scoring its conversation. */
export interface ScoreRecord extends DriftState {
  event: 'reply' | 'compaction' | 'reinjection';
  conversation: string;
  timestamp: string;
  /** 1 if the reply passed every rule, 0 if it violated any, `null` if no rule applied. */
  rawScore?: number | null;
}

export interface DriftState {
  /** Number of replies in the conversation. */
  turn: number;
  /** `null` until a reply has been measured. */
  syncScore: number | null;
  /** Accumulated EWMA weight of the replies since the last re-injection. */
  weight: number;
  /** Rules violated since the last re-injection. */
  broken: string[];
  /** Reason to re-inject the persona in the next request. */
  due: 'drift' | 'compaction' | null;
}

/** A line of `drift-observations.jsonl`. */
export interface DriftObservation extends DriftFinding {
  conversation: string;
  turn: number;
  timestamp: string;
}

export interface ConversationReport {
  conversation: string;
  lastAt: string;
  replies: number;
  measured: number;
  syncScore: number | null;
  reinjections: number;
  reinjectionDue: boolean;
  observations: DriftObservation[];
}

export function getDriftLogPaths({ folder }: SoulPersona): { scores: string; observations: string } {
  return { scores: join(folder, 'drift-scores.jsonl'), observations: join(folder, 'drift-observations.jsonl') };
}

export function readObservations(persona: SoulPersona): DriftObservation[] {
  return readAllLogs<DriftObservation>(persona, 'observations');
}

/** Returns each conversation's score and observations, newest first. */
export function buildDriftReport(persona: SoulPersona): ConversationReport[] {
  const reports = new Map<string, ConversationReport>();
  for (const record of readAllLogs<ScoreRecord>(persona, 'scores')) {
    const { conversation, event } = record;
    const { measured = 0, reinjections = 0 } = reports.get(conversation) ?? {};
    reports.delete(conversation);
    reports.set(conversation, {
      conversation,
      lastAt: record.timestamp,
      replies: record.turn,
      measured: measured + Number(typeof record.rawScore === 'number'),
      syncScore: record.syncScore,
      reinjections: reinjections + Number(event === 'reinjection'),
      reinjectionDue: record.due !== null,
      observations: [],
    });
  }
  for (const observation of readObservations(persona))
    reports.get(observation.conversation)?.observations.push(observation);
  return [...reports.values()].reverse();
}

/** Reads `log` from every store. The write store's records come last. */
function readAllLogs<T>(persona: SoulPersona, log: 'scores' | 'observations'): T[] {
  return listStoreViews(persona)
    .reverse()
    .flatMap((view) => readLog<T>(getDriftLogPaths(view)[log]));
}
