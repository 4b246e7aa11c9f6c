import { findSession, listSessions, type SessionRecord } from '@agentworkforce/sandbox';
import { findLocations } from '@agentworkforce/workload-router';

export interface Flags {
  json?: boolean;
  all?: boolean;
}

export function here(): { home: string; projectRoot: string } {
  const { home, checkoutRoot } = findLocations(process.cwd(), process.env);
  return { home, projectRoot: checkoutRoot };
}

/** The session with this id, or else the project's latest: the last to end in a preferred state, if there is one. */
export function chooseSession(
  id: string | undefined,
  prefers?: (record: SessionRecord, home: string) => boolean,
): { home: string; record: SessionRecord } {
  const { home, projectRoot } = here();
  const candidates = id === undefined && prefers ? listSessions(home, projectRoot) : [];
  // Work reaches the project when a session ends or is applied, which need not be in the order that they began.
  const timeOf = ({ endedAt }: SessionRecord): number => (endedAt ? Date.parse(endedAt) : Number.MAX_SAFE_INTEGER);
  candidates.sort((a, b) => timeOf(b) - timeOf(a));
  return {
    home,
    record: candidates.find((record) => prefers?.(record, home)) ?? findSession(home, { id, projectRoot }),
  };
}
