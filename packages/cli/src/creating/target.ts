import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Catalog, expandPath, type PersonaSource, WorkforceError } from '@agentworkforce/workload-router';

/** The location in which a new persona is saved. */
export interface SaveTarget {
  /** The value that `--save-default` stores as `defaultCreateTarget`. */
  name: string;
  dir: string;
  /** Unset if `dir` is not a layer's directory. */
  source?: PersonaSource;
}

/** Precedence: `flag`, then `config.defaultCreateTarget`, then the project layer (the user layer if there is none). */
export function resolveSaveTarget(
  { layers, locations, config }: Required<Catalog>,
  flag: string | undefined,
): SaveTarget {
  const name = flag || config.defaultCreateTarget || (locations.projectFolder ? 'cwd' : 'user');
  if (name === 'library') return { name, dir: join(locations.projectRoot, 'personas'), source: 'library' };
  if (!/^(cwd|user|dir:.*)$/.test(name)) {
    const dir = expandPath(name, flag ? locations.cwd : dirname(config.path), locations.userHome);
    if (existsSync(dir) && !statSync(dir).isDirectory()) {
      throw new WorkforceError('usage', `${dir} is a file; expected a directory`);
    }
    return { name: dir, dir, source: layers.find((layer) => layer.dir === dir)?.source };
  }
  const layer = layers.find(({ source }) => source === name);
  if (layer?.dir) return { name, dir: layer.dir, source: layer.source };
  const sources = layers.map(({ source }) => source).join(', ');
  throw new WorkforceError('usage', `there is no layer "${name}" here${flag ? '' : ` (set in ${config.path})`}`, {
    hint: `Set --save-in-directory to a path, or to one of ${sources}.`,
  });
}
