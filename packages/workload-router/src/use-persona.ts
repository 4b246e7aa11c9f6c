import { builtInCatalog, loadCatalog, type Place } from './catalog/catalog.js';
import { suspension } from './economy/survival.js';
import { BUILT_IN_PROFILES } from './generated/built-ins.js';
import type { Persona, PersonaSelection } from './persona.js';
import { type RoutingOptions, resolveAll, resolveSelector } from './resolve.js';
import type { RoutingProfile } from './routing/profile-file.js';
import { loadProfiles, type Profile } from './routing/profiles.js';
import {
  cleanupScript,
  installScript,
  type MaterializeOptions,
  materializeSkills,
  type SkillMaterializationPlan,
} from './skills/install-plan.js';
import type { Harness, PersonaIntent, PersonaTier } from './vocabulary.js';

/** With `cwd` or `personaDirs`, personas come from every layer. Without, only built-ins resolve and no file is read. */
export interface UsePersonaOptions extends RoutingOptions, MaterializeOptions, Place {}

export interface PersonaContext {
  readonly selection: PersonaSelection;
  readonly install: {
    readonly plan: SkillMaterializationPlan;
    readonly command: readonly string[];
    readonly commandString: string;
    readonly cleanupCommand: readonly string[];
    readonly cleanupCommandString: string;
  };
}

/** Resolves a persona by id or intent, and says how to install its skills. It is synchronous and writes nothing. */
export function usePersona(intent: PersonaIntent, options: UsePersonaOptions = {}): PersonaContext {
  return useSelection(select(intent, options), options);
}

/** As `usePersona`, for a selection that is resolved already. `harness` changes only where its skills are installed. */
export function useSelection(
  selection: PersonaSelection,
  options: MaterializeOptions & { harness?: Harness } = {},
): PersonaContext {
  const plan = materializeSkills(selection.skills, options.harness ?? selection.runtime.harness, options);
  const commandString = installScript(plan);
  const cleanupCommandString = cleanupScript(plan);
  return deepFreeze({
    selection: structuredClone(selection),
    install: {
      plan,
      command: ['sh', '-c', commandString],
      commandString,
      cleanupCommand: ['sh', '-c', cleanupCommandString],
      cleanupCommandString,
    },
  });
}

export function resolvePersona(
  intent: PersonaIntent,
  profile?: string | RoutingProfile,
  options: UsePersonaOptions = {},
): PersonaSelection {
  return structuredClone(select(intent, { ...options, profile }));
}

export function resolvePersonaByTier(
  intent: PersonaIntent,
  tier: PersonaTier = 'best-value',
  options: UsePersonaOptions = {},
): PersonaSelection {
  return resolvePersona(intent, options.profile, { ...options, tier });
}

export function listBuiltInPersonas(): Persona[] {
  return resolveAll(builtInCatalog()).resolutions.map(({ persona }) => structuredClone(persona));
}

/** The built-in personas, by intent. */
export const personaCatalog: Record<PersonaIntent, Persona> = /* @__PURE__ */ (() =>
  Object.fromEntries(listBuiltInPersonas().map((persona) => [persona.intent, persona])))();

/** The built-in routing profiles, by name. */
export const routingProfiles = /* @__PURE__ */ (() =>
  Object.fromEntries(
    Object.keys(BUILT_IN_PROFILES).map((name) => [name, structuredClone(loadProfiles({ layers: [] }, name).chosen)]),
  ))() as Record<'default' | 'economy' | 'quality', Profile>;

/** The intents that the built-in profiles have a rule for. */
export const PERSONA_INTENTS: readonly PersonaIntent[] = /* @__PURE__ */ (() =>
  Object.keys(BUILT_IN_PROFILES.default.intents ?? {}))();

function select(intent: PersonaIntent, options: UsePersonaOptions): PersonaSelection {
  const resolution = resolveSelector(
    options.cwd === undefined && !options.personaDirs ? builtInCatalog() : loadCatalog(options),
    intent,
    options,
  );
  const refusal = suspension(resolution);
  if (refusal) throw refusal;
  return resolution.selection;
}

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}
