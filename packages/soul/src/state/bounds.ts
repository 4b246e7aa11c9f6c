import { TRUST_LEVELS, type TrustLevel } from '@agentworkforce/workload-router';
import type { SoulPersona } from '../soul-persona.js';
import { isAntonym } from './antonyms.js';
import type { EvolvedTrait, Growth, Stage } from './state-file.js';

export const STAGES: readonly Stage[] = ['stranger', 'acquaintance', 'friend', 'close_friend', 'intimate'];

export const MAX_COUNTS = {
  history: 10,
  events: 50,
  traits: 50,
  interests: 200,
  milestones: 100,
  commands: 100,
} as const;

export type Range = readonly [min: number, max: number];
export type StyleKey = keyof Growth['speakingStyleDrift'];

export const INTENSITY: Range = [0, 1];
export const WEIGHT: Range = [0, 100];

export function getStyleRanges({ evolution }: SoulPersona): Record<StyleKey, Range> {
  const { minFormality = -10, maxFormality = 10 } = evolution?.instance?.boundaries ?? {};
  return { formality: [minFormality, maxFormality], emoji_frequency: [-1, 1], verbosity: [-1, 1] };
}

export function clamp(value: number, [min, max]: Range): number {
  return Math.min(max, Math.max(min, value));
}

/** Clamps `state` to the persona's current bounds, which may be narrower than when it was stored. */
export function enforceBounds(state: Growth, persona: SoulPersona): void {
  for (const [key, range] of Object.entries(getStyleRanges(persona)) as [StyleKey, Range][]) {
    state.speakingStyleDrift[key] = clamp(state.speakingStyleDrift[key], range);
  }
  state.mood.intensity = clamp(state.mood.intensity, INTENSITY);
  state.evolvedTraits = state.evolvedTraits.filter((trait) => !findImmutableConflict(getTraitName(trait), persona));
}

export function getTraitName(trait: EvolvedTrait): string {
  return typeof trait === 'string' ? trait : trait.trait;
}

/**
 * Finds the immutable trait that `name` repeats, qualifies or negates, such as "honest ", "less honest" or "a liar".
 */
export function findImmutableConflict(name: string, { evolution }: SoulPersona): string | undefined {
  return evolution?.instance?.boundaries?.immutableTraits?.find((immutable) => {
    const stem = normalizeWords(immutable);
    if (!stem) return name.includes(immutable.trim());
    // Non-Latin scripts may lack word separators or use other negation affixes, so match by substring.
    if (!/^[a-z0-9 ]+$/.test(stem)) return normalizeWords(name).includes(stem);
    if (isAntonym(normalizeWords(name), stem)) return true;
    return new RegExp(`\\b(dis|un|in|im|ir|il|non|anti|mis)?${stem}(s|y|ly|ty|ity|ness|less)?\\b`).test(
      normalizeWords(name),
    );
  });
}

/** Normalizes `text` to lowercase, space-separated words without accents or invisible characters. */
export function normalizeWords(text: string): string {
  const lower = text.toLowerCase();
  // ASCII fast path: Unicode property classes take milliseconds to compile.
  if (/^[ -~]*$/.test(text)) return lower.replace(/[^a-z0-9]+/g, ' ').trim();
  return lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Cf}/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

export interface TrustViolation {
  skill: string;
  reason: 'trust_below_threshold';
  required: TrustLevel;
  actual: TrustLevel;
}

/** Returns a violation if `trust` is below `minTrustLevel`. A missing or unknown level counts as `unverified`. */
export function checkTrustLevel(
  skill: string,
  trust: unknown,
  { evolution }: Pick<SoulPersona, 'evolution'>,
): TrustViolation | undefined {
  const required = evolution?.skill?.minTrustLevel ?? 'unverified';
  const actual = TRUST_LEVELS.find((level) => level === trust) ?? 'unverified';
  if (TRUST_LEVELS.indexOf(actual) >= TRUST_LEVELS.indexOf(required)) return undefined;
  return { skill, reason: 'trust_below_threshold', required, actual };
}
