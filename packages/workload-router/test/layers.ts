import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { PERSONAS, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { loadCatalog, resolveSelector, validateCatalog } from '../src/index.js';

/** A project and a home. `project` and `user` hold persona files; `files` are relative to the folder above both. */
export function layers({ project = {}, user = {}, files = {} }) {
  const root = scratchDir();
  const place = { cwd: join(root, 'project'), env: { HOME: join(root, 'home') } };
  for (const name of ['objects', 'refs']) mkdirSync(join(place.cwd, '.git', name), { recursive: true });
  writeFiles(place.cwd, { '.git/HEAD': 'ref: refs/heads/main\n' });
  writeFiles(join(place.cwd, PERSONAS), project);
  writeFiles(join(place.env.HOME, PERSONAS), user);
  writeFiles(root, files);
  return {
    root,
    place,
    resolve: (selector, options?) => resolveSelector(loadCatalog(place), selector, options),
    select: (selector, options?) => resolveSelector(loadCatalog(place), selector, options).selection,
    problems: () => validateCatalog(loadCatalog(place)).problems,
  };
}
