import { diffSession, listSessions, listUnreadableRecords, type SessionRecord } from '@agentworkforce/sandbox';
import { listPersonaChanges } from '@agentworkforce/session/session-changes';
import { print, printable, printJson, say, warn } from '../output.js';
import { formatSettlement } from '../settlement.js';
import { formatPersonaChanges } from '../soul/persona-changes.js';
import { printTable } from '../table.js';
import { chooseSession, type Flags, here } from './choose.js';
import { printPatch } from './print-patch.js';

export function list({ all, json }: Flags): void {
  const { home, projectRoot } = here();
  const sessions = listSessions(home, all ? undefined : projectRoot);
  for (const message of listUnreadableRecords(home)) warn(message);
  if (json) return void printJson({ sessions: sessions.map(shown) });
  if (sessions.length === 0)
    return void say(all ? 'No sessions.' : 'No sessions in this project. --all lists those of others.');
  printTable(
    ['ID', 'STATE', 'STARTED', 'FILES', 'COMMITS', 'SET ASIDE', ...(all ? ['PROJECT'] : [])],
    sessions.map(({ id, state, startedAt, settlement, projectRoot: root }) => [
      id,
      state,
      localTime(startedAt),
      ...[settlement?.changedFiles.length, settlement?.commits, settlement?.setAside.length].map(
        (total) => `${total ?? '-'}`,
      ),
      ...(all ? [root] : []),
    ]),
  );
}

export async function show(id: string | undefined, { json }: Flags): Promise<void> {
  const { home, record } = chooseSession(id);
  const personaChanges = await listPersonaChanges(home, record.id);
  if (json) return void printJson({ ...shown(record), personaChanges });
  const { settlement, endedAt } = record;
  const facts = {
    session: record.id,
    state:
      record.state === 'interrupted'
        ? 'interrupted; `agentworkforce sessions recover` syncs its changes'
        : record.state,
    persona: record.name,
    project: record.projectRoot,
    mirror: record.mirror,
    guard: record.guard,
    started: localTime(record.startedAt),
    ...(endedAt && { ended: localTime(endedAt) }),
  };
  const lines = Object.entries(facts).map(([name, value]) => `${name.padEnd(8)} ${value}`);
  if (settlement)
    lines.push(
      '',
      formatSettlement({ ...settlement, personaChanges }, true),
      ...settlement.changedFiles.map((path) => `  changed: ${path}`),
    );
  print(printable(lines.join('\n')));
}

export async function diff(id: string | undefined, { json }: Flags): Promise<void> {
  const { home, record } = chooseSession(id);
  const { files, readPatch } = diffSession(home, record, process.env);
  const personaChanges = await listPersonaChanges(home, record.id);
  // They go to stderr, so that stdout stays a patch.
  if (!json) for (const line of formatPersonaChanges(personaChanges, true)) say(line);
  if (!json && files.length === 0) return void say(`${record.id} changed no files.`);
  await printPatch(readPatch(), json ? { sessionId: record.id, files, personaChanges } : undefined);
}

/** The details are the launcher's notes for `resume`, and may hold what the user gave as inputs. */
function shown({ details: _, ...record }: SessionRecord): Omit<SessionRecord, 'details'> {
  return record;
}

function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
