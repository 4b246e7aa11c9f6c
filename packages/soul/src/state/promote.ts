import type { SoulPersona } from '../soul-persona.js';
import { findImmutableConflict, getTraitName, normalizeWords } from './bounds.js';
import { changeState, type StateChange } from './change.js';
import type { SoulEvent, SoulState } from './state-file.js';

export interface Promotion {
  trait: string;
  evidenceCount: number;
}

const TRAIT_NAMES: Record<string, (words: string[]) => string[]> = {
  interest_discovery: (words) => ['developed', 'interest', 'in', ...words],
  trait_emergence: (words) => words,
  mood_shift: ([first = '']) => ['stable', first, 'disposition'],
};

/**
 * Lists the traits whose events reach `promotionThreshold`, excluding existing traits and conflicts with immutable
 * ones.
 */
export function listPromotions(state: SoulState, persona: SoulPersona): Promotion[] {
  const counts = new Map<string, number>();
  // Exclude gate events: adding and removing a trait three times must not promote it.
  for (const event of state.eventLog.filter(({ source }) => !source.startsWith('gate:'))) {
    const subject = normalizeWords(getEventSubject(event));
    const trait = subject && TRAIT_NAMES[event.type]?.(subject.split(' ')).join('_').slice(0, 100);
    if (trait) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  }
  const present = new Set(state.evolvedTraits.map((trait) => normalizeWords(getTraitName(trait))));
  return [...counts]
    .filter(([, count]) => count >= (persona.memory?.promotionThreshold ?? 3))
    .filter(([trait]) => !present.has(normalizeWords(trait)) && !findImmutableConflict(trait, persona))
    .map(([trait, evidenceCount]) => ({ trait, evidenceCount }));
}

/** Promotes recurring events to traits through the Runtime gate. */
export async function promoteTraits(persona: SoulPersona): Promise<StateChange & { promoted: Promotion[] }> {
  let candidates: Promotion[] = [];
  const change = await changeState(persona, 'memory_promotion', (state) => {
    candidates = listPromotions(state, persona);
    const acquiredAt = new Date().toISOString();
    const added = candidates.map((promotion) => ({ ...promotion, acquiredAt, source: 'memory_promotion' }));
    return added.length > 0 ? { evolvedTraits: [...state.evolvedTraits, ...added] } : {};
  });
  const names = change.state.evolvedTraits.map(getTraitName);
  return { ...change, promoted: candidates.filter(({ trait }) => names.includes(trait)) };
}

/** An object `delta` has a subject only if one of these fields is a string. */
function getEventSubject({ delta }: SoulEvent): string {
  const fields = (delta ?? {}) as Record<string, unknown>;
  const candidates = [delta, fields.topic, fields.interest, fields.trait, fields.mood, fields.name];
  return candidates.find((value) => typeof value === 'string') ?? '';
}
