import { deepmergeCustom } from 'deepmerge-ts';
import type { Persona, PersonaSettings } from '../persona.js';
import type { HarnessSettings, TierFile } from '../persona-file.js';
import { PRESET_FIELDS } from '../presets/presets.js';
import { SOUL_FIELDS } from '../soul/fields.js';
import type { Soul } from '../soul/soul-fields.js';
import { HOOK_EVENTS, type PersonaTier } from '../vocabulary.js';
import { type Overlay, SIDECAR_KINDS } from './overlay.js';

/** What the files of a chain say together, before a routing profile fills in the harness and the model. */
export interface MergedPersona extends Omit<Persona, 'tiers'> {
  tiers: Record<PersonaTier, MergedTier>;
}

export type MergedTier = Omit<TierFile, 'systemPromptAppend'>;

const SHARED_FIELDS = [
  'intent',
  'description',
  'tags',
  'defaultTier',
  'skills',
  'inputs',
  'env',
  'mcpServers',
  'permissions',
  'hooks',
  'projectConfig',
  'mount',
  'social',
  'economy',
  ...SOUL_FIELDS,
  ...PRESET_FIELDS,
] as const;
const TIER_FIELDS = [
  'harness',
  'model',
  'systemPrompt',
  'harnessSettings',
  ...SIDECAR_KINDS.flatMap((kind) => [kind, `${kind}Content`, `${kind}Mode`] as const),
] as const;
const ENTRY_MAPS = ['inputs', 'env', 'mcpServers', 'baseArguments'] as const;
/** An overlay adds to these, and cannot take anything away. */
const GROWING_LISTS = ['allow', 'ask', 'deny', 'immutableTraits'] as const;

const mergeShared = deepmergeCustom({
  mergeRecords: (records, { actions }, meta) =>
    ENTRY_MAPS.some((key) => key === meta?.key) ? Object.assign({}, ...records) : actions.defaultMerge,
  mergeArrays(lists, _, meta) {
    if (GROWING_LISTS.some((key) => key === meta?.key)) return [...new Set(lists.flat())];
    if (HOOK_EVENTS.some((key) => key === meta?.key))
      return [...new Map(lists.flat().map((hook) => [JSON.stringify(hook), hook])).values()];
    // Repeats stay: with `!` patterns, order decides.
    if (meta?.key === 'ignoredPatterns' || meta?.key === 'readonlyPatterns') return lists.flat();
    return lists.at(-1);
  },
});

/** Merges overlays, farthest parent first. */
export function mergeOverlays(overlays: Overlay[]): MergedPersona {
  const id = overlays.at(-1)?.id ?? '';
  const parts = overlays.map((overlay) => pick(overlay, SHARED_FIELDS));
  // Most personas are one file, which needs neither a merge nor a second copy.
  const settings: Partial<Overlay> =
    (parts.length > 1 ? { ...(mergeShared(...parts) as Partial<Overlay>) } : parts[0]) ?? {};
  for (const key of ENTRY_MAPS) {
    const entries = settings[key];
    if (entries)
      Object.assign(settings, {
        [key]: Object.fromEntries(Object.entries(entries).filter(([, value]) => value !== null)),
      });
  }
  if (settings.soul) settings.soul = finishSoul(settings.soul, overlays);
  // A place in the cycle is one persona's own.
  if (settings.cycleOrder && !overlays.some((overlay) => overlay.id === id && overlay.cycleOrder))
    delete settings.cycleOrder;
  const forAll = overlays.some((overlay) => overlay.tiers) ? undefined : mergeTier(overlays, 'best');
  const tiers = byTier((tier) => forAll ?? mergeTier(overlays, tier));
  return {
    id,
    intent: overlays[0]?.id ?? id,
    description: '',
    tags: [],
    skills: [],
    ...(settings as Partial<PersonaSettings>),
    tiers,
  };
}

/** Addenda to the constitution add up, and a lineage belongs to the one persona that states it. */
function finishSoul({ lineage, ...soul }: Soul, overlays: Overlay[]): Soul {
  const addenda = [...new Set(overlays.flatMap((overlay) => overlay.soul?.identity?.constitutionAddendum ?? []))];
  const isOwn = overlays.some((overlay) => overlay.id === overlays.at(-1)?.id && overlay.soul?.lineage);
  return {
    ...soul,
    ...(addenda.length > 0 && { identity: { ...soul.identity, constitutionAddendum: addenda } }),
    ...(isOwn && { lineage }),
  };
}

function mergeTier(overlays: Overlay[], tier: PersonaTier): MergedTier {
  let merged: MergedTier = {};
  for (const overlay of overlays) {
    const own = overlay.tiers?.[tier];
    const before = applySettings(merged, overlay);
    merged = own ? applySettings(before, own) : before;
    // An empty prompt in a tier means that the tier has none of its own.
    const parts = [own?.systemPrompt || before.systemPrompt, overlay.systemPromptAppend, own?.systemPromptAppend];
    if (parts.some((part) => part !== undefined)) merged.systemPrompt = parts.filter(Boolean).join('\n\n');
  }
  return merged;
}

function applySettings(base: MergedTier, step: TierFile): MergedTier {
  const kept = { ...base };
  if (step.harness && base.harness && step.harness !== base.harness) {
    delete kept.model;
    if (base.harnessSettings) kept.harnessSettings = portableSettings(base.harnessSettings);
  }
  for (const kind of SIDECAR_KINDS) {
    if (step[kind] === undefined && step[`${kind}Content`] === undefined) continue;
    delete kept[kind];
    delete kept[`${kind}Content`];
  }
  const harnessSettings = step.harnessSettings && { ...kept.harnessSettings, ...step.harnessSettings };
  return Object.assign(kept, pick(step, TIER_FIELDS), harnessSettings && { harnessSettings });
}

/** The settings that mean the same on every harness. */
function portableSettings(settings: HarnessSettings): HarnessSettings {
  return {
    ...pick(settings, ['reasoning', 'timeoutSeconds', 'maxOutputTokens', 'temperature']),
    ...(settings.webSearch === false && { webSearch: false }),
  };
}

export function byTier<T>(make: (tier: PersonaTier) => T): Record<PersonaTier, T> {
  return { best: make('best'), 'best-value': make('best-value'), minimum: make('minimum') };
}

export function pick<T extends object, K extends keyof T>(value: T, keys: readonly K[]): Pick<T, K> {
  const picked = {} as Pick<T, K>;
  for (const key of keys) if (value[key] !== undefined) picked[key] = value[key];
  return picked;
}
