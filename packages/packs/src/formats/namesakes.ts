import type { Catalog, PersonaSource } from '@agentworkforce/workload-router';
import type { Note } from './draft.js';

/** A persona extends the one with its id in a lower layer. Nothing in another tool's file says so, so these notes do. */
export function namesakeNotes({ layers }: Catalog, source: PersonaSource, id: string): Note[] {
  const own = layers.findIndex((layer) => layer.source === source);
  const namesakes = layers.map(({ byId }) => byId.get(id));
  const below = namesakes.slice(own + 1).find(Boolean);
  const above = namesakes.slice(0, Math.max(0, own)).findLast(Boolean);
  const messages = [
    below && `it inherits what it does not set from ${below.path}, which has its id; rename it to stand alone`,
    above && `${above.path} has its id in a higher layer, and so inherits from it`,
  ];
  return messages.flatMap((message) => (message ? { field: 'extends', message } : []));
}
