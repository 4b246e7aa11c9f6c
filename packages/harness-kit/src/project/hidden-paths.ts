import { join } from 'node:path';
import type { PersonaSelection } from '@agentworkforce/workload-router';
import ignore from 'ignore';
import { readTextIfPresent } from '../text-files.js';

/** Tells whether the file rules hide a path relative to `root`, for the files that the launcher reads for the agent. */
export function createHiddenPathTest(
  { personaId, mount }: Pick<PersonaSelection, 'personaId' | 'mount'>,
  root: string,
  morePatterns: string[] = [],
): (path: string) => boolean {
  const dotfiles = ['.agentignore', `.${personaId}.agentignore`].map(
    (name) => readTextIfPresent(join(root, name)) ?? '',
  );
  const lists = [mount?.ignoredPatterns ?? [], morePatterns, ...dotfiles].map((patterns) => ignore().add(patterns));
  return (path) => lists.some((list) => list.ignores(path));
}
