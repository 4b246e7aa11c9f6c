import type { SyncSummary } from '@agentworkforce/sandbox';
import type { PersonaChange } from '@agentworkforce/session/session-changes';
import { count } from './output.js';
import { formatPersonaChanges } from './soul/persona-changes.js';

const MOST_LISTED = 5;

/** The exit summary. With `whole`, no list is truncated. */
export function formatSettlement(
  settlement: SyncSummary & { personaChanges?: PersonaChange[] },
  whole = false,
): string {
  const { sessionId, changedFiles, commits, held, unsettled, setAside, branches, reinstall, leftBehind, warnings } =
    settlement;
  const command = (name: string): string => `agentworkforce sessions ${name} ${sessionId}`;
  const listed = (lines: string[]): string[] =>
    whole || lines.length <= MOST_LISTED
      ? lines
      : [...lines.slice(0, MOST_LISTED - 1), `and ${lines.length - MOST_LISTED + 1} more: ${command('show')}`];
  const totals = [`${count(changedFiles.length, 'file')} changed`];
  if (commits > 0) totals.push(`${count(commits, 'commit')} ${held ? 'made' : 'kept'}`);
  if (held) totals.push('held for review');
  const lines = [
    ...formatPersonaChanges(settlement.personaChanges, whole),
    ...listed(branches.map(({ name, reason, repo }) => `kept on branch ${name}${repo && ` in ${repo}`} (${reason})`)),
    ...listed(setAside.map(({ path, reason, keptAt }) => `set aside: ${path} (${reason}), kept at ${keptAt}`)),
    ...(reinstall.length > 0
      ? [`reinstall your dependencies: the agent changed ${reinstall.join(', ')}, which is not synced`]
      : []),
    ...listed(leftBehind.map((folder) => `git-ignored output stays in ${folder}`)),
    ...listed(warnings.map((warning) => `warning: ${warning}`)),
    ...(held ? [`see the changes with \`${command('diff')}\`, then \`apply\` or \`discard\` them`] : []),
    ...(unsettled ? [`some changes were not synced to the project; run \`${command('recover')}\``] : []),
  ];
  return [`${sessionId}: ${totals.join(', ')}`, ...lines].join('\n  ');
}
