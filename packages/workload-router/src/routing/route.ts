import type { MergedPersona, MergedTier } from '../catalog/merge.js';
import type { PersonaRuntime } from '../persona.js';
import type { Sidecars } from '../persona-file.js';
import type { Harness, PersonaTier } from '../vocabulary.js';
import type { Profile, Profiles } from './profiles.js';

export interface RuntimeChoice {
  /** Runs the persona on this harness, with the profile's model for it. */
  harness?: Harness;
  model?: string;
  /** The harnesses on this machine, for a persona that names none. Without it, the profile's first is taken. */
  installed?: readonly Harness[];
}

/** The order: the tier asked for, a chosen profile, the persona's `defaultTier`, the default profile, `best-value`. */
export function chooseTier(
  persona: MergedPersona,
  { chosen, standard }: Profiles,
  asked?: PersonaTier,
): { tier: PersonaTier; rationale: string } {
  if (asked) return { tier: asked, rationale: `@${asked} was asked for` };
  return (
    (chosen && ruleOf(chosen, persona.intent)) ??
    (persona.defaultTier && { tier: persona.defaultTier, rationale: "the persona's defaultTier" }) ??
    ruleOf(standard, persona.intent) ?? {
      tier: 'best-value',
      rationale: `no rule for the intent "${persona.intent}", so the default tier`,
    }
  );
}

/** Fills in what a tier leaves open. */
export function toRuntime(
  merged: MergedTier,
  tier: PersonaTier,
  profile: Profile,
  choice: RuntimeChoice,
): PersonaRuntime & Sidecars {
  const { harness: named, model: namedModel, systemPrompt, harnessSettings = {}, ...sidecars } = merged;
  const own = named ?? harnessOfModel(choice.model ?? namedModel);
  const preferred = profile.harnesses.find((harness) => choice.installed?.includes(harness));
  const harness = choice.harness ?? own ?? preferred ?? choice.installed?.[0] ?? profile.harnesses[0] ?? 'claude';
  const fitting = (own ?? harness) === harness ? namedModel : undefined;
  return {
    harness,
    model: choice.model ?? fitting ?? profile.models[harness][tier],
    systemPrompt:
      systemPrompt ||
      (harness === 'claude'
        ? (sidecars.claudeMdContent ?? sidecars.agentsMdContent)
        : (sidecars.agentsMdContent ?? sidecars.claudeMdContent)) ||
      '',
    harnessSettings,
    ...sidecars,
  };
}

function ruleOf(profile: Profile, intent: string): { tier: PersonaTier; rationale: string } | undefined {
  const rule = Object.hasOwn(profile.intents, intent) ? profile.intents[intent] : profile.otherIntents;
  return rule && { tier: rule.tier, rationale: `${profile.id}: ${rule.rationale ?? `its rule for "${intent}"`}` };
}

/** The harness that a model's name points to, for a persona that names only the model. */
function harnessOfModel(model = ''): Harness | undefined {
  if (/^(claude-|opus|sonnet|haiku)/.test(model)) return 'claude';
  if (/^(openai-codex\/|gpt-|codex-|o\d)/.test(model)) return 'codex';
  return model.includes('/') ? 'opencode' : undefined;
}
