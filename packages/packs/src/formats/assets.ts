import { realpathSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import {
  isInside,
  mapSoulFiles,
  type Overlay,
  type PersonaFile,
  SIDECAR_KINDS,
  type TierFile,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { type FileTree, listFilesInsideRoot, readContent } from '../files/tree.js';
import { ASSETS_DIRECTORY } from '../pack/install-layout.js';
import { compact, mapEntries, type Note } from './draft.js';
import { fileWithoutSecrets, withoutSecrets } from './redact.js';

const IMAGE = /\.(jpe?g|png|webp)$/i;

/** A persona whose paths are absolute. */
export type Located = Omit<Overlay, 'unused'>;

/**
 * A persona and the files that it names, by their paths in a folder of personas, with no secret in any of them.
 * With `reach`, a file outside those folders is refused.
 */
export function bundle(located: Located, notes: Note[], reach?: string[]): FileTree {
  const files: FileTree = new Map();
  const places = new Map<string, string>();
  const taken = new Set<string>();
  const persona = mapFiles(located, (origin, name) => {
    let place = places.get(origin);
    if (place) return place;
    for (let count = 1; !place || taken.has(place.toLowerCase()); count++)
      place = join(ASSETS_DIRECTORY, located.id, count > 1 ? String(count) : '', name);
    places.set(origin, place);
    taken.add(place.toLowerCase());
    for (const [path, content] of filesOf(origin, place, notes, reach)) files.set(path, content);
    return place;
  });
  const text = `${JSON.stringify(withoutSecrets(persona, notes), null, 2)}\n`;
  return files.set(`${located.id}.json`, { bytes: Buffer.from(text) });
}

/** A skill's folder or a Markdown file, as the files at and below `place`. */
export function filesOf(origin: string, place: string, notes: Note[], reach?: string[]): FileTree {
  const real = realOrigin(origin, reach);
  const files = listFilesInsideRoot(real, real).flatMap((path) => {
    const name = join(place, relative(real, path));
    const content = fileWithoutSecrets(name, readContent(path), notes);
    return content ? [[name, content] as const] : [];
  });
  return new Map(files);
}

/** A link named like Markdown may lead to a key, so what it leads to is checked. */
export function realOrigin(origin: string, reach?: string[]): string {
  const real = realpathSync.native(origin);
  if (reach && !reach.some((folder) => isInside(real, folder)))
    throw new WorkforceError('unsafe-path', `${origin} is outside ${reach[0]}`);
  const [ending, kind] = IMAGE.test(origin) ? [IMAGE, 'an image'] : [/\.md$/i, 'Markdown'];
  if (statSync(real).isFile() && !ending.test(real))
    throw new WorkforceError('unsafe-path', `${origin} is a link to a file that is not ${kind}`);
  return real;
}

function mapFiles(located: Located, place: (origin: string, name: string) => string): PersonaFile {
  const withSidecars = <T extends TierFile>(settings: T): T => {
    const paths = SIDECAR_KINDS.map((kind) => [
      kind,
      settings[kind] && place(settings[kind], basename(settings[kind])),
    ]);
    return { ...settings, ...compact(Object.fromEntries(paths)) };
  };
  const skills = located.skills?.map(({ path, ...skill }) => {
    const name = path && (/\.md$/i.test(path) ? basename(path) : skill.id.replace(/[^\w-]+/g, '-'));
    return path ? { ...skill, source: `./${place(path, `skills/${name}`)}` } : skill;
  });
  const tiers = mapEntries(located.tiers, withSidecars);
  // A drift file that is not in use need not exist.
  const drift = located.drift?.enabled ? located.drift : located.drift && { ...located.drift, personaPath: undefined };
  return mapSoulFiles({ ...withSidecars(located), skills, tiers, drift }, (path) => place(path, basename(path)));
}
