import {
  buildConstitution,
  describeCharacter,
  readMarkdownField,
  type SoulPersona,
  type TrustViolation,
} from '@agentworkforce/soul';
import {
  type Harness,
  type HarnessSettings,
  INHERITED_MODEL,
  type McpServerSpec,
  type Permissions,
  type PersonaFile,
  type Resolution,
  renderPersonaInputs,
  scopeText,
} from '@agentworkforce/workload-router';
import { realOrigin } from '../assets.js';
import { type Note, note } from '../draft.js';
import { readSourceText } from '../read/syntax.js';
import { withoutSecrets } from '../redact.js';

/** One tier of a persona, in the terms that the harnesses' own formats share. It holds no secret. */
export interface Agent {
  id: string;
  description: string;
  prompt: string;
  /** Absent when the persona names no model for this harness. */
  model?: string;
  settings: HarnessSettings;
  permissions: Permissions;
  servers: Record<string, McpServerSpec>;
  /** The names of the skills that are exported with it. */
  skills: string[];
  color?: string;
  notes: Note[];
}

/** The fields that no other tool's agent file has a place for. */
export const OURS_ALONE = [
  'env',
  'body',
  'evolution',
  'rhythm',
  'memory',
  'drift',
  'faculties',
  'social',
  'economy',
] as const;
const NOT_EXPORTED = [...OURS_ALONE, 'argumentPresets', 'greeting', 'icon', 'cycleOrder', 'projectConfig'] as const;

/** `resolution` is for this harness. */
export function toAgent(
  { merged, selection }: Resolution,
  soul: SoulPersona,
  harness: Harness,
  skills: string[],
  notes: Note[],
): Agent {
  const tier = merged.tiers[selection.tier];
  const kinds = harness === 'claude' ? (['claudeMd', 'agentsMd'] as const) : (['agentsMd', 'claudeMd'] as const);
  const sidecar = kinds
    .map((kind) => tier[`${kind}Content`] ?? (tier[kind] && readSourceText(realOrigin(tier[kind]))))
    .find(Boolean);
  const character = merged.soul && [
    buildConstitution(soul),
    describeCharacter(soul, readMarkdownField(merged.soul.character?.behaviorGuide)),
  ];
  const parts = [...(character ?? []), tier.systemPrompt, sidecar, scopeText(merged)];
  const values = Object.entries(merged.inputs ?? {}).map(([name, input]) => [
    name,
    selection.inputValues?.[name] ?? input.default ?? {},
  ]);
  const clean = withoutSecrets(
    {
      id: merged.id,
      description: merged.description,
      systemPrompt: [...new Set(parts.map((part) => part?.trim()))].filter(Boolean).join('\n\n'),
      inputs: Object.fromEntries(values),
      mcpServers: merged.mcpServers,
      permissions: merged.permissions,
    },
    notes,
  );

  const agent: Agent = {
    id: merged.id,
    description: clean.description || `The ${merged.id} agent.`,
    prompt: renderPersonaInputs(clean.systemPrompt ?? '', fixedInputs(clean, notes)),
    model: tier.model === selection.runtime.model && tier.model !== INHERITED_MODEL ? tier.model : undefined,
    settings: selection.runtime.harnessSettings,
    permissions: clean.permissions ?? {},
    // A whole value of `$VAR` is a reference too.
    servers: JSON.parse(JSON.stringify(clean.mcpServers ?? {}), (_, value) =>
      typeof value === 'string' ? value.replace(/^\$([A-Z_][A-Z0-9_]*)$/, '${$1}') : value,
    ),
    skills,
    color: merged.color ?? undefined,
    notes,
  };
  if (tier.model && tier.model !== INHERITED_MODEL && !agent.model)
    note(agent, 'model', `${tier.model} is for another harness, so the agent takes the session's`);
  for (const field of NOT_EXPORTED.filter((key) => merged[key] !== undefined)) leaveOut(agent, field);
  for (const name of selection.unusedArguments ?? []) leaveOut(agent, `arguments.${name}`);
  if (merged.mount?.ignoredPatterns?.length || merged.mount?.readonlyPatterns?.length) cannotKeep(agent, 'mount');
  if (merged.hooks) cannotKeep(agent, 'hooks');
  return agent;
}

export function leaveOut(target: { notes: Note[] }, field: string): void {
  note(target, field, 'left out: the format has no place for it');
}

/** Names the skills and faculties that another tool is not given, since a launch would not have them either. */
export function leaveOutDistrusted(target: { notes: Note[] }, distrusted: TrustViolation[]): void {
  for (const { skill, actual, required } of distrusted)
    note(
      target,
      'evolution.skill.minTrustLevel',
      `${skill} is not offered to the host: it is ${actual}, and not ${required}`,
    );
}

export function cannotKeep(target: { notes: Note[] }, field: string): void {
  note(target, field, 'NOT ENFORCED: the format cannot express this restriction');
}

/** Lists the settings that a writer did not use. */
export function leaveOutSettings(agent: Agent, used: (keyof HarnessSettings)[]): void {
  for (const [key, value] of Object.entries(agent.settings)) {
    if (!used.includes(key as keyof HarnessSettings))
      (value === false && !key.startsWith('dangerously') ? cannotKeep : leaveOut)(agent, `harnessSettings.${key}`);
  }
}

/** The denies that Codex's settings amount to on a harness with no sandbox of its own. */
export function impliedDenies(agent: Agent): string[] {
  const { sandboxMode, webSearch } = agent.settings;
  if (sandboxMode === 'read-only')
    note(agent, 'harnessSettings.sandboxMode', 'read-only became a deny of edits and of every command');
  else if (sandboxMode)
    (sandboxMode === 'workspace-write' ? cannotKeep : leaveOut)(agent, 'harnessSettings.sandboxMode');
  return [...(sandboxMode === 'read-only' ? ['Edit', 'Bash'] : []), ...(webSearch === false ? ['WebSearch'] : [])];
}

function fixedInputs({ inputs = {} }: PersonaFile, notes: Note[]): Record<string, string> {
  for (const [name, value] of Object.entries(inputs))
    note(
      { notes },
      `inputs.${name}`,
      typeof value === 'string' ? 'its value is written into the prompt' : `it has no value, so $${name} stays as text`,
    );
  return Object.fromEntries(
    Object.entries(inputs).filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
  );
}
