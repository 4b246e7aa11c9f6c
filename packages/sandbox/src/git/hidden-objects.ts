import { join } from 'node:path';
import { lstatIfExists } from '../disk/paths.js';
import type { Environment } from '../sandbox-types.js';
import { readCommits } from './history.js';
import { type Index, listEntryIds } from './index-file.js';
import { type Repo, runGit } from './repo.js';
import { listTips, type State } from './state.js';

const EMPTY_BLOBS = [
  'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391',
  '473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813',
];

/** The objects of hidden files in a repository's history. */
export interface HiddenObjectSet {
  /** The commits whose history has been searched. */
  searched: string[];
  blobs: string[];
  /** The LFS objects that those blobs point to. */
  largeFiles: string[];
  /** Loose blobs that no commit or index references. One may be a hidden file that was once staged. */
  strays: string[];
  /** The loose objects that have been examined. */
  loose: string[];
}

export const NO_HIDDEN_OBJECTS: HiddenObjectSet = { searched: [], blobs: [], largeFiles: [], strays: [], loose: [] };

export interface HiddenObjectQuery {
  state: State;
  index: Index;
  loose: string[];
  conceals(path: string): boolean;
}

/** Adds every version of a hidden path that is in the index or in commits not yet searched. */
export function findHiddenObjects(
  repo: Repo,
  env: Environment,
  known: HiddenObjectSet,
  { state, index, loose, conceals }: HiddenObjectQuery,
): HiddenObjectSet {
  const tips = listTips(state);
  const searched = new Set(known.searched);
  const found = new Set<string>();
  const examined = new Set(known.loose);
  const unnamed = new Set([...known.strays, ...loose.filter((id) => !examined.has(id))]);
  if (tips.some((tip) => !searched.has(tip))) {
    const revisions = [...tips, ...known.searched.map((tip) => `^${tip}`)];
    for (const { files } of readCommits(repo, env, revisions, searched.size === 0 ? ['--reflog'] : [])) {
      for (const { path, blob, mode } of files) {
        if (blob) unnamed.delete(blob);
        if (blob && mode !== '160000' && conceals(path)) found.add(blob);
      }
    }
  }
  const visible = new Set(EMPTY_BLOBS);
  for (const [path, value] of index.entries)
    for (const id of listEntryIds(value)) (conceals(path) ? found : visible).add(id);
  // A blob that a visible path also uses is not secret, and that file must still check out.
  const blobs = [...new Set([...known.blobs, ...found])].filter((blob) => !visible.has(blob));
  const added = blobs.filter((blob) => found.has(blob));
  const candidates = [...unnamed].filter((id) => !visible.has(id) && !found.has(id) && !tips.includes(id));
  const types =
    candidates.length > 0 ? runGit(repo, env, ['cat-file', '--batch-check'], { input: candidates.join('\n') }) : '';
  return {
    searched: tips,
    strays: types.match(/^\w+(?= blob )/gm) ?? [],
    loose,
    blobs,
    largeFiles: [...new Set([...known.largeFiles, ...listLfsObjects(repo, env, added)])],
  };
}

function listLfsObjects(repo: Repo, env: Environment, blobs: string[]): string[] {
  if (blobs.length === 0 || !lstatIfExists(join(repo.commonDir, 'lfs/objects'))) return [];
  const sizes = runGit(repo, env, ['cat-file', '--batch-check'], { input: blobs.join('\n') });
  const small = [...sizes.matchAll(/^(\w+) blob \d{1,3}$/gm)].map((match) => match[1]);
  const pointers = runGit(repo, env, ['cat-file', '--batch'], { input: small.join('\n') });
  return [...pointers.matchAll(/^oid sha256:(\w{64})$/gm)].map((match) => match[1] as string);
}
