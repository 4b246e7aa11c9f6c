import type { Link } from './catalog/chain.js';
import { type MergedPersona, mergeOverlays } from './catalog/merge.js';
import { withCredentialsMasked } from './credentials.js';
import type { Persona } from './persona.js';
import { fieldName } from './reading/schema-problems.js';
import type { FieldPath } from './reading/syntax.js';
import type { Resolution } from './resolve.js';
import type { PersonaTier } from './vocabulary.js';

/** One value of a resolved persona, and where it comes from. */
export interface Origin {
  field: string;
  value: unknown;
  /** The file that set it; several when a prompt was added to; else the routing profile or `default`. */
  from: string[];
}

/** Traces every value of the given tiers to the file behind it. Written-out credentials are masked. */
export function explain({ persona, chain, profile }: Resolution, tiers: readonly PersonaTier[]): Origin[] {
  const leavesOf = (links: Link[]): Map<string, unknown> =>
    leaves(mergeOverlays(links.map((link) => link.overlay)), tiers);
  const steps = chain.map((link, index) => ({
    link,
    own: leavesOf([link]),
    soFar: leavesOf(chain.slice(0, index + 1)),
  }));

  const shown = leaves(withCredentialsMasked(persona), tiers);
  return [...leaves(persona, tiers)].map(([field, actual]) => {
    const value = shown.get(field);
    let from: string[] = [];
    let previous: unknown;
    for (const { link, own, soFar } of steps) {
      const current = soFar.get(field);
      const restates = own.get(field) === current && (field !== 'intent' || link.overlay.intent !== undefined);
      if (current === undefined) from = [];
      else if (current !== previous || restates)
        from = field.endsWith('.systemPrompt') && !restates ? [...from, link.path] : [link.path];
      previous = current;
    }
    if (previous === actual) return { field, value, from };
    return { field, value, from: [/\.(harness|model)$/.test(field) ? `profile ${profile.id}` : 'default'] };
  });
}

function leaves(persona: Persona | MergedPersona, tiers: readonly PersonaTier[]): Map<string, unknown> {
  const found = new Map<string, unknown>();
  const walk = (value: unknown, path: FieldPath): void => {
    if (typeof value !== 'object' || value === null) {
      if (value !== '') found.set(fieldName(path), value);
    } else {
      for (const [key, item] of Object.entries(value)) walk(item, [...path, Array.isArray(value) ? Number(key) : key]);
    }
  };
  walk({ ...persona, tiers: Object.fromEntries(tiers.map((tier) => [tier, persona.tiers[tier]])) }, []);
  return found;
}
