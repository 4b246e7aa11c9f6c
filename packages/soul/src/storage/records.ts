// The files beside `state.json`. Their validators are generated from these types.
import type { Origin } from './origin.js';

export interface SignalFile {
  version: 1;
  signals: Signal[];
  responses: SignalResponse[];
}

export interface Signal {
  type: string;
  slug: string;
  timestamp: string;
  payload: unknown;
}

export interface SignalResponse {
  type: string;
  slug: string;
  status: string;
  response?: unknown;
  processed: boolean;
  timestamp: string;
}

export interface ReminderFile {
  version: 1;
  reminders: Reminder[];
}

export interface Reminder {
  id: string;
  text: string;
  dueAt: string;
  origin?: Origin;
}

export interface HeartbeatFile {
  version: 1;
  /** Delivery times of the recent messages. */
  sentAt: string[];
  /** The items already reported, keyed by source and directory. */
  seen: Record<string, string[]>;
  /** A composed message whose delivery has not succeeded yet. */
  undelivered?: string;
}

export interface GuideFile {
  version: 1;
  /** Refinements that were applied, oldest first. */
  revisions: GuideRevision[];
  proposal?: GuideRevision;
}

export interface GuideRevision {
  guide: string;
  /** SHA-256 of the persona file's guide that this revision replaces. */
  basedOn: string;
  timestamp: string;
}
