import { WorkforceError } from '../errors.js';
import { locate } from '../reading/data-file.js';
import { checkSoulChain } from '../soul/generate-gate.js';
import { didYouMean } from '../suggest.js';
import type { Catalog, Layer } from './catalog.js';
import type { Entry } from './entry.js';
import type { Overlay } from './overlay.js';

const MAX_CHAIN = 100;

/** A valid file in a persona's chain. */
export interface Link extends Entry {
  overlay: Overlay;
}

/** The persona that a selector names: by id, else by intent. */
export function findEntry({ layers }: Catalog, name: string): Entry {
  const entry = lookUp(layers, name);
  if (entry) return entry;
  const ids = personaIds({ layers });
  throw new WorkforceError('unknown-persona', `no persona has the id or intent "${name}"`, {
    hint: didYouMean(name, ids) ?? 'See the personas with: agentworkforce list',
  });
}

export function personaIds({ layers }: Catalog): string[] {
  return [...new Set(layers.flatMap((layer) => [...layer.byId.keys()]))].sort();
}

/** The files that make a persona, farthest parent first. A parent that is reached twice counts once. */
export function chainOf({ layers }: Catalog, start: Entry): Link[] {
  const chain = new Set<Link>();
  const add = (entry: Entry, children: Link[]): void => {
    if (!isValid(entry)) {
      const problems = entry.problems.filter((problem) => problem.severity === 'error');
      throw new WorkforceError('invalid-persona', `cannot load ${entry.path}`, { problems });
    }
    if (chain.has(entry)) return;
    if (children.includes(entry)) {
      const cycle = [...children.slice(children.indexOf(entry)), entry].map((link) => link.overlay.id);
      throw extendsError(entry, `extends forms a cycle: ${cycle.join(' → ')}`);
    }
    if (children.length + chain.size >= MAX_CHAIN) {
      throw extendsError(start, `the persona inherits from more than ${MAX_CHAIN} files`);
    }
    for (const parent of parentsOf(entry, layers)) add(parent, [...children, entry]);
    chain.add(entry);
  };
  add(start, []);
  const links = [...chain];
  checkSoulChain(links);
  return links;
}

function parentsOf(child: Link, all: Layer[]): Entry[] {
  const layers = all.slice(all.findIndex((layer) => layer.source === child.source));
  const { id, extends: named = [] } = child.overlay;
  // Whatever else a file extends, it cannot shed the restrictions of the persona that it stands in for.
  const below = [named].flat().includes(id) ? undefined : withId(layers.slice(1), id);
  const parents = [named].flat().map((name) => {
    const parent = lookUp(layers, name, child);
    if (parent) return parent;
    if (name === id) throw extendsError(child, `"${id}" extends itself, a cycle, since no lower layer has that id`);
    const above = withId(all, name);
    const hint = above
      ? `A persona extends its own layer or a lower one, and ${above.path} is in a higher one.`
      : (didYouMean(
          name,
          personaIds({ layers }).filter((other) => other !== id),
        ) ?? 'Install or write that persona first.');
    throw extendsError(child, `"${id}" extends "${name}", which was not found`, hint);
  });
  return below ? [below, ...parents] : parents;
}

function lookUp(layers: Layer[], name: string, asker?: Entry): Entry | undefined {
  const byId = withId(layers, name, asker);
  if (byId) return byId;
  for (const layer of layers) {
    const matches = layer.entries.filter((entry) => entry !== asker && entry.intents.includes(name));
    const broken = matches.find((entry) => !entry.overlay);
    if (broken) return broken;
    if (matches.length > 1) {
      const message = `more than one persona has the intent "${name}": ${matches.map((entry) => entry.ids[0]).join(', ')}`;
      const hint = 'Name one by its id.';
      throw asker ? extendsError(asker, message, hint) : new WorkforceError('ambiguous-intent', message, { hint });
    }
    // Through the id, so that overlays of it in higher layers apply.
    if (matches[0]) return withId(layers, matches[0].ids[0] ?? '', asker);
  }
  return undefined;
}

function withId(layers: Layer[], id: string, except?: Entry): Entry | undefined {
  return layers.find(({ byId }) => byId.has(id) && byId.get(id) !== except)?.byId.get(id);
}

function isValid(entry: Entry): entry is Link {
  return entry.overlay !== undefined;
}

function extendsError(entry: Entry, message: string, hint?: string): WorkforceError {
  return new WorkforceError('invalid-persona', message, {
    problems: locate(entry, [{ field: ['extends'], message, ...(hint && { hint }) }]),
  });
}
