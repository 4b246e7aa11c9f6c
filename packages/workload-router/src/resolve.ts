import { type Catalog, catalogProblems } from './catalog/catalog.js';
import { chainOf, findEntry, type Link, personaIds } from './catalog/chain.js';
import type { PersonaSource } from './catalog/entry.js';
import { byTier, type MergedPersona, mergeOverlays, pick } from './catalog/merge.js';
import { accountPath, hasSurvivalPolicy, readAccount } from './economy/account.js';
import { underSurvivalPolicy } from './economy/survival.js';
import { type Vitality, vitalityOf } from './economy/vitality.js';
import { type Diagnostic, WorkforceError } from './errors.js';
import type { Persona, PersonaSelection } from './persona.js';
import { withArguments } from './presets/presets.js';
import type { RoutingProfile } from './routing/profile-file.js';
import { loadProfiles, type Profile, type Profiles } from './routing/profiles.js';
import { chooseTier, type RuntimeChoice, toRuntime } from './routing/route.js';
import { SOUL_FIELDS } from './soul/fields.js';
import { didYouMean } from './suggest.js';
import { HARNESS_VALUES, PERSONA_TIERS, type PersonaTier } from './vocabulary.js';

const SELECTED_FIELDS = [
  'skills',
  'inputs',
  'env',
  'mcpServers',
  'permissions',
  'hooks',
  'projectConfig',
  'mount',
  'scopedProjects',
  'scopedPlans',
  'greeting',
  ...SOUL_FIELDS,
] as const;

export interface RoutingOptions extends RuntimeChoice {
  /** Beats the profile. A selector's own `@tier` beats this. */
  tier?: PersonaTier;
  /** A routing profile, or its name or path. It beats the config. */
  profile?: string | RoutingProfile;
  /** One of the persona's `argumentPresets`. */
  preset?: string;
  /** false chooses the tier whatever the persona's balance, for a result that is kept and not launched. */
  survivalPolicy?: false;
}

/** A persona, the tier chosen for it, and the files behind it. */
export interface Resolution {
  persona: Persona;
  selection: PersonaSelection;
  source: PersonaSource;
  /** Farthest parent first. */
  chain: Link[];
  merged: MergedPersona;
  /** The profile that filled in what the files left open. */
  profile: Profile;
  /** The health of its account, when a survival policy acts on it. */
  vitality?: Vitality & { damagedLines: number };
}

/** Resolves `id`, `intent` or either with `@tier`. Every command and the SDK choose through here. */
export function resolveSelector(catalog: Catalog, selector: string, options: RoutingOptions = {}): Resolution {
  const [name = '', written] = selector.split(/(?<=.)@(?=[^@]*$)/);
  const asked = written ?? options.tier;
  const tier = asked === undefined ? undefined : oneOf('tier', asked, PERSONA_TIERS);
  if (options.harness !== undefined) oneOf('harness', options.harness, HARNESS_VALUES);
  return route(catalog, name, loadProfiles(catalog, options.profile), {
    ...options,
    tier,
  });
}

/** Every persona that loads, by id, and what is wrong with the others. */
export function resolveAll(
  catalog: Catalog,
  options: RoutingOptions = {},
): { resolutions: Resolution[]; problems: Diagnostic[] } {
  const profiles = loadProfiles(catalog, options.profile);
  const problems = catalogProblems(catalog);
  const resolutions = personaIds(catalog).flatMap((id) => {
    try {
      return route(catalog, id, profiles, options);
    } catch (error) {
      if (!(error instanceof WorkforceError)) throw error;
      problems.push(...error.problems);
      return [];
    }
  });
  return { resolutions, problems: distinct(problems) };
}

export function distinct(problems: Diagnostic[]): Diagnostic[] {
  return [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
}

function route(catalog: Catalog, name: string, profiles: Profiles, options: RoutingOptions): Resolution {
  const chain = chainOf(catalog, findEntry(catalog, name));
  const merged = mergeOverlays(chain.map((link) => link.overlay));
  const profile = profiles.chosen ?? profiles.standard;
  const tiers = byTier((tier) => toRuntime(merged.tiers[tier], tier, profile, options));
  const account =
    catalog.locations && hasSurvivalPolicy(merged.economy) && options.survivalPolicy !== false
      ? readAccount(accountPath(merged.id, chain, catalog.locations))
      : undefined;
  const vitality = account && { ...vitalityOf(account.entries), damagedLines: account.damagedLines };
  const choice = chooseTier(merged, profiles, options.tier);
  const { tier, rationale } = vitality ? underSurvivalPolicy(choice, vitality, options.tier !== undefined) : choice;
  const { harness, model, systemPrompt, harnessSettings, ...sidecars } = tiers[tier];
  const selection: PersonaSelection = {
    personaId: merged.id,
    tier,
    runtime: { harness, model, systemPrompt, harnessSettings },
    rationale,
    ...pick(merged, SELECTED_FIELDS),
    ...sidecars,
  };
  return {
    persona: { ...merged, tiers },
    selection: withArguments(selection, merged, options.preset),
    source: chain.at(-1)?.source ?? 'library',
    chain,
    merged,
    profile,
    ...(vitality && { vitality }),
  };
}

function oneOf<T extends string>(what: string, value: string, known: readonly T[]): T {
  const found = known.find((candidate) => candidate === value);
  if (found) return found;
  throw new WorkforceError('usage', `unknown ${what} "${value}": expected ${known.join(', ')}`, {
    hint: didYouMean(value, known),
  });
}
