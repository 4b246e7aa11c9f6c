import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../sandbox-types.js';
import { listEntryIds } from './index-file.js';
import { type Repo, tryRunGit } from './repo.js';
import { applyChanges, type Change, getHeadCommit, listTips, type State } from './state.js';

/** Packs the commits and staged blobs that `changes` make unreachable, so that `undo` works after `git gc`. */
export function saveUnreachableObjects(
  repo: Repo,
  env: Environment,
  directory: string,
  state: State,
  changes: Change[],
): void {
  const remaining = listTips(applyChanges(state, changes));
  const tips = listTips(changes.map(([key, from]) => [key, from])).filter((tip) => !remaining.includes(tip));
  const replaced = changes.flatMap(([key, from]) => (key.startsWith('index:') ? listEntryIds(from ?? undefined) : []));
  const head = getHeadCommit(state);
  // The index's other blobs are reachable from HEAD.
  const staged =
    head && replaced.length > 0 && tryRunGit(repo, env, ['diff-index', '--cached', '--raw', head])?.toString();
  const stagedIds = new Set((staged || '').match(/(?<=^:\d+ \d+ \w+ )\w+/gm));
  const requested = [...tips, ...replaced.filter((id) => !head || stagedIds.has(id))];
  if (requested.length === 0) return;
  mkdirSync(join(directory, 'pack'), { recursive: true });
  const input = [...requested, ...remaining.map((tip) => `^${tip}`)].map((line) => `${line}\n`).join('');
  tryRunGit(
    repo,
    env,
    ['pack-objects', '--revs', '--quiet', '--non-empty', '--missing=allow-any', join(directory, 'pack/pack')],
    { input },
  );
}
