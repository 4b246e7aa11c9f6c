import { WorkforceError } from '../errors.js';
import type { Resolution } from '../resolve.js';
import type { PersonaTier } from '../vocabulary.js';
import type { Vitality } from './vitality.js';

interface TierChoice {
  tier: PersonaTier;
  rationale: string;
}

/** One tier lower while optimizing, the lowest while critical. A tier that was asked for by name stays. */
export function underSurvivalPolicy(choice: TierChoice, { tier: health }: Vitality, isAsked: boolean): TierChoice {
  if (health === 'normal' || health === 'uninitialized') return choice;
  const policy = `survivalPolicy: vitality is ${health}`;
  if (health === 'suspended') return { ...choice, rationale: `${policy}, so it does not launch` };
  const tier = health === 'optimizing' && choice.tier === 'best' ? 'best-value' : 'minimum';
  if (tier === choice.tier) return choice;
  if (isAsked) return { ...choice, rationale: `${choice.rationale}, though vitality is ${health}` };
  return { tier, rationale: `${policy}, so down from ${choice.tier}` };
}

/** Why the persona may not launch, when its survival policy has suspended it. */
export function suspension({ vitality, persona: { id } }: Resolution): WorkforceError | undefined {
  if (vitality?.tier !== 'suspended') return undefined;
  return new WorkforceError('suspended', `"${id}" is suspended: its balance is ${formatUsd(vitality.balanceUsd)}`, {
    hint: `Fund it with: agentworkforce economy deposit ${id} <usd>`,
  });
}

/** What keeps a survival policy from acting. */
export function survivalGaps({ vitality, persona: { id, economy } }: Resolution): { field: string; message: string }[] {
  const field = 'economy.survivalPolicy';
  if (economy?.survivalPolicy && economy.enabled === false) return [{ field, message: 'economy.enabled is false' }];
  if (vitality?.damagedLines) {
    return [{ field, message: `the balance leaves out damaged lines: see agentworkforce economy show ${id}` }];
  }
  if (vitality?.tier !== 'uninitialized') return [];
  return [{ field, message: `it has no effect before the first deposit: agentworkforce economy deposit ${id} <usd>` }];
}

/** In cents, but with enough digits that a small amount does not read as nothing. */
export function formatUsd(usd: number): string {
  const size = Math.abs(usd);
  const digits = size === 0 || size >= 0.1 ? 2 : Math.min(9, 1 - Math.floor(Math.log10(size)));
  return `${usd < 0 ? '-' : ''}$${size.toFixed(digits)}`;
}
