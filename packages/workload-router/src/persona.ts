import type { Economy } from './economy/economy-fields.js';
import type {
  HarnessSettings,
  McpServerSpec,
  Mount,
  Permissions,
  PersonaHooks,
  PersonaInput,
  ProjectComponents,
  Sidecars,
  SkillFile,
} from './persona-file.js';
import type { PresetFields } from './presets/preset-fields.js';
import type { Social } from './social-fields.js';
import type { SoulFields } from './soul/soul-fields.js';
import type { Harness, PersonaIntent, PersonaTier } from './vocabulary.js';

/** A persona with its parents merged in and every tier filled. Sidecar paths are absolute. */
export interface Persona extends PersonaSettings {
  id: string;
  intent: PersonaIntent;
  description: string;
  tags: string[];
  defaultTier?: PersonaTier;
  social?: Social;
  economy?: Economy;
  tiers: Record<PersonaTier, PersonaRuntime & Sidecars>;
}

/** One tier of a persona, ready to launch. Inputs and `${VAR}` references are not filled in yet. */
export interface PersonaSelection extends PersonaSettings, Sidecars {
  personaId: string;
  tier: PersonaTier;
  runtime: PersonaRuntime;
  /** Why this tier was chosen. */
  rationale: string;
  /** Values for `inputs` that beat the environment and the defaults. */
  inputValues?: Record<string, string>;
  /** The preset whose arguments are in `runtime` and `inputValues`. */
  preset?: string;
  /** The arguments that are neither a setting nor an input. */
  unusedArguments?: string[];
}

export interface PersonaRuntime {
  harness: Harness;
  model: string;
  systemPrompt: string;
  harnessSettings: HarnessSettings;
}

/** The settings that every tier shares. */
export interface PersonaSettings extends SoulFields, PresetFields {
  skills: PersonaSkill[];
  inputs?: Record<string, PersonaInput>;
  env?: Record<string, string>;
  mcpServers?: Record<string, McpServerSpec>;
  permissions?: Permissions;
  hooks?: PersonaHooks;
  projectConfig?: ProjectComponents;
  mount?: Mount;
}

export interface PersonaSkill extends SkillFile {
  id: string;
  /** For a local skill, the absolute path of its folder or its one Markdown file. */
  path?: string;
}
