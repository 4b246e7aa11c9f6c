import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  exportNarrative,
  findInheritedFile,
  getMemoryPath,
  hasMemory,
  hasState,
  isolateScope,
  omitOrigins,
  readAllMemories,
  readState,
  type SoulPersona,
  STATE,
  updateDocument,
  writeState,
} from '@agentworkforce/soul';
import { findBreaches, readTextFile, WorkforceError } from '@agentworkforce/workload-router';
import { type FileTree, resolveRealPathInside, writeContent } from '../files/tree.js';
import { type Draft, isTable, type Note, note } from './draft.js';
import { Fields } from './read/fields.js';
import { salvage } from './read/salvage.js';
import { readData } from './read/syntax.js';
import { textWithoutSecrets } from './redact.js';

const MEMORIES = 'memories.jsonl';
/** What travels beside `state.json`. OpenPersona keeps the narrative in `soul/`. */
const TEXTS = [MEMORIES, 'self-narrative.md', 'soul/self-narrative.md', 'guide.json'];
const NOT_COPIED = ['$schema', 'version', 'personaSlug', 'pendingCommands'];

/** What a persona has lived through, as it came with it. */
export interface Past {
  state?: Record<string, unknown>;
  texts: Map<string, string>;
}

/** Undefined when the draft comes with none. */
export function readPast({ stateFolder, reach, notes }: Draft): Past | undefined {
  const find = (name: string): string | undefined => {
    const path = stateFolder && join(stateFolder, name);
    return path && existsSync(path) ? resolveRealPathInside(path, reach.at(-1) ?? '') : undefined;
  };
  const texts = new Map<string, string>();
  for (const name of TEXTS) {
    const path = find(name);
    if (path) texts.set(basename(name), textWithoutSecrets(readTextFile(path), name, notes));
  }
  const path = find('state.json');
  const state = path && JSON.parse(textWithoutSecrets(JSON.stringify(new Fields(readData(path)).data), 'state', notes));
  return state || texts.size > 0 ? { state, texts } : undefined;
}

/**
 * State that is there already stays, unless `overwrite` is set; then it is moved aside. Returns whether any was
 * written. It goes to the store that matches the persona's layer: the repository's for a project, else the global one.
 */
export async function restorePast(
  imported: SoulPersona,
  past: Past,
  notes: Note[],
  overwrite = false,
): Promise<boolean> {
  const persona = isolateScope(imported, imported.projectScope ? 'repository' : 'global');
  if (!hasState(persona) && !hasMemory(persona)) return false;
  if (existsSync(persona.folder) && readdirSync(persona.folder).length > 0) {
    if (!overwrite) {
      note({ notes }, 'state', 'not carried over: the persona has state already, which --overwrite replaces');
      return false;
    }
    const aside = `${persona.folder}.before-import-${Date.now()}`;
    renameSync(persona.folder, aside);
    note({ notes }, 'state', `the earlier state is kept in ${aside}`);
  }
  await updateDocument(persona, STATE, (state) => {
    for (const [key, value] of Object.entries(past.state ?? {}).filter(([name]) => !NOT_COPIED.includes(name))) {
      if (!isLawful(`state.${key}`, value, notes)) continue;
      const initial: unknown = state[key as keyof typeof state];
      const given = key === 'evolvedTraits' && Array.isArray(value) ? value.map(namedTrait) : value;
      const candidate = structuredClone({
        ...state,
        [key]: isTable(initial) && isTable(given) ? { ...initial, ...given } : given,
      });
      const tell = (): void => note({ notes }, `state.${key}`, 'what does not fit the format of the state is left out');
      if (salvage(candidate, STATE.validate, tell)) Object.assign(state, candidate);
    }
  });
  await queueCommands(persona, past.state?.pendingCommands, notes);
  for (const [name, text] of past.texts) {
    if (name === 'self-narrative.md' && !isLawful(name, text, notes)) continue;
    writeContent(join(persona.folder, name), { bytes: Buffer.from(text) }, { isPrivate: true });
  }
  // The pack chose its basePath, so an import writes nothing there.
  const [kept, read] = [join(persona.folder, MEMORIES), getMemoryPath(persona)];
  if (past.texts.has(MEMORIES) && kept !== read)
    note({ notes }, MEMORIES, `it is in ${kept}: to use it, move it to ${read}`);
  return true;
}

/** The model carries these out, so a pack's commands pass the gate as anyone's do. */
async function queueCommands(persona: SoulPersona, pendingCommands: unknown, notes: Note[]): Promise<void> {
  if (!Array.isArray(pendingCommands) || pendingCommands.length === 0) return;
  const reasons = await writeState(persona, { pendingCommands }).then(
    ({ refused }) => refused.map(({ reason }) => reason),
    (error: unknown) => {
      if (error instanceof WorkforceError) return [error.message];
      throw error;
    },
  );
  for (const reason of reasons) note({ notes }, 'state.pendingCommands', `refused: ${reason}`);
}

/** State goes into the prompt, so what a pack brings is held to the constitution as a change would be. */
function isLawful(field: string, value: unknown, notes: Note[]): boolean {
  const textsIn = (item: unknown): string[] =>
    typeof item === 'object' && item ? Object.entries(item).flat().flatMap(textsIn) : [String(item)];
  const [breach] = textsIn(value).flatMap((text) => findBreaches(text.replaceAll('_', ' ')));
  if (breach) note({ notes }, field, `not carried over: it tells the persona ${breach.demand}`);
  return !breach;
}

/** The persona's state and memories, as the files of a `state` folder. */
export function pastFiles(persona: SoulPersona, notes: Note[]): FileTree {
  const guidePath = findInheritedFile(persona, 'guide.json');
  const memoryLines = readAllMemories(persona).map(
    ({ scope: _, ...entry }) => `${JSON.stringify(omitOrigins(entry))}\n`,
  );
  const texts = Object.entries({
    [MEMORIES]: memoryLines.join(''),
    'self-narrative.md': exportNarrative(persona),
    'guide.json': existsSync(guidePath) ? readFileSync(guidePath, 'utf8') : undefined,
    'state.json': hasState(persona) ? `${JSON.stringify(omitOrigins(readState(persona)), null, 2)}\n` : undefined,
  }).filter(([, text]) => text);
  if (texts.length === 0) note({ notes }, 'state', 'the persona has none');
  return new Map(
    texts.map(([name = '', text = '']) => [
      `state/${name}`,
      { bytes: Buffer.from(textWithoutSecrets(text, name, notes)) },
    ]),
  );
}

/** The same files, where a skill pack keeps them. Its guide is the refined one already. */
export function pastInPack(persona: SoulPersona, notes: Note[]): FileTree {
  const files = [...pastFiles(persona, notes)].filter(([path]) => path !== 'state/guide.json');
  return new Map(
    files.map(([path, content]) => [path.replace('state/', path.endsWith('.md') ? 'soul/' : ''), content]),
  );
}

/** OpenPersona lets a trait have a `name` in place of a `trait`. */
function namedTrait(trait: unknown): unknown {
  if (!isTable(trait)) return trait;
  const { name, ...rest } = trait;
  return { trait: name, ...rest };
}
