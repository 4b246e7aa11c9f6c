import { type FieldProblem, fieldName } from '../reading/schema-problems.js';
import type { Evolution, InfluenceBoundary } from './evolution-fields.js';
import { coversSender, TRUST_LEVELS } from './fields.js';

/** Where `own` loosens what it inherits, or leaves no range at all. */
export function widenings(own: Evolution, inherited: Evolution = {}): FieldProblem[] {
  const problems: FieldProblem[] = [];
  const widens = (what: string, ...path: (string | number)[]): void => {
    const field = ['evolution', ...path];
    problems.push({ field, message: `${fieldName(field)} widens ${what}`, hint: 'An overlay can only narrow it.' });
  };

  const { minFormality: floor = -10, maxFormality: ceiling = 10 } = inherited.instance?.boundaries ?? {};
  const { minFormality: min = floor, maxFormality: max = ceiling } = own.instance?.boundaries ?? {};
  if (min < floor) widens(`the inherited bound of ${floor}`, 'instance', 'boundaries', 'minFormality');
  if (max > ceiling) widens(`the inherited bound of ${ceiling}`, 'instance', 'boundaries', 'maxFormality');
  if (min >= max) {
    const message = `minFormality (${min}) must be below maxFormality (${max})`;
    problems.push({ field: ['evolution', 'instance', 'boundaries'], message });
  }

  const required = inherited.skill?.minTrustLevel ?? 'unverified';
  if (TRUST_LEVELS.indexOf(own.skill?.minTrustLevel ?? required) < TRUST_LEVELS.indexOf(required)) {
    widens(`the inherited level "${required}"`, 'skill', 'minTrustLevel');
  }
  for (const part of ['skill', 'body'] as const) {
    const before: Record<string, unknown> = { ...inherited[part] };
    for (const [key, value] of Object.entries(own[part] ?? {})) {
      if (value === true && before[key] === false) widens('the inherited false', part, key);
    }
  }
  const channels = inherited.faculty?.activationChannels;
  if (channels && own.faculty?.activationChannels?.some((channel) => !channels.includes(channel))) {
    widens('the inherited list', 'faculty', 'activationChannels');
  }

  const [influence, before] = [own.instance?.influenceBoundary, inherited.instance?.influenceBoundary];
  if (influence && before && letsMoreIn({ ...before, ...influence }, before)) {
    widens('the inherited one', 'instance', 'influenceBoundary');
  }
  return problems;
}

/** How far a sender may move a dimension with one message. Undefined when it may not. */
export function allowedDrift(boundary: InfluenceBoundary, dimension: string, sender: string): number | undefined {
  const limits = (boundary.rules ?? [])
    .filter((rule) => rule.dimension === dimension && rule.allowFrom.some((entry) => coversSender(entry, sender)))
    .map((rule) => rule.maxDrift);
  if (limits.length > 0) return Math.min(...limits);
  return boundary.defaultPolicy === 'accept' ? 1 : undefined;
}

function letsMoreIn(now: InfluenceBoundary, before: InfluenceBoundary): boolean {
  if (now.defaultPolicy === 'accept' && before.defaultPolicy !== 'accept') return true;
  return [...(now.rules ?? []), ...(before.rules ?? [])].some(({ dimension, allowFrom }) =>
    allowFrom.some(
      (sender) => (allowedDrift(now, dimension, sender) ?? -1) > (allowedDrift(before, dimension, sender) ?? -1),
    ),
  );
}
