import { spawnSync } from 'node:child_process';
import type { PollContext, PollResult } from './poll-sources.js';

const DAY_MS = 86_400_000;
const LIMITS = { commits: 30, heads: 50 };

/** The first poll covers the last 24 hours. Reads only commit subjects, so hidden files cannot leak. */
export function pollNewCommits({ persona, locations: { checkoutRoot: cwd }, seen, now, env }: PollContext): PollResult {
  const runGit = (...args: string[]): string | undefined => {
    const { status, stdout } = spawnSync('git', args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 26 });
    return status === 0 ? stdout.trim() : undefined;
  };
  const head = runGit('rev-parse', '--verify', '--quiet', 'HEAD');
  const cursorKey = `workspace-digest ${cwd}`;
  const reportedHeads = seen[cursorKey] ?? [];
  if (head && reportedHeads.includes(head)) return { texts: [], seen: {} };

  const range =
    reportedHeads.length > 0
      ? ['--ignore-missing', ...reportedHeads.map((id) => `^${id}`)]
      : [`--since=${new Date(now.getTime() - DAY_MS).toISOString()}`];
  const format = ['--no-show-signature', `--max-count=${LIMITS.commits + 1}`, '--format=%h by %an: %s'];
  const log = head && runGit('log', ...format, ...range, head, '--');
  if (head === undefined || log === undefined) {
    persona.warn({ severity: 'warning', message: `workspace-digest found no git history in ${cwd}` });
    return { texts: [], seen: {} };
  }
  const texts = log
    .split('\n')
    .filter(Boolean)
    .map((line, index) => (index < LIMITS.commits ? `commit ${line.slice(0, 300)}` : 'and more commits before these'));
  return { texts, seen: { [cursorKey]: [...reportedHeads, head].slice(-LIMITS.heads) } };
}
