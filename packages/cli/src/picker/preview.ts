import {
  effectiveArguments,
  maskText,
  PERSONA_TIERS,
  presetsOf,
  type Resolution,
} from '@agentworkforce/workload-router';
import { shortPath } from '../output.js';
import type { Picker } from './model.js';

/** What the highlighted persona runs and may touch. It names servers and variables, never their values. */
export function previewOf(picker: Picker): string[] {
  const row = picker.rows[picker.index];
  const resolution = row?.resolution ?? (row?.offer ? undefined : picker.active);
  if (!row || !resolution) return row?.offer ? [`Enter runs: agentworkforce ${row.offer.join(' ')}`] : [];
  const { persona, selection, source, chain } = resolution;
  const { mount = {} } = persona;
  const tier = picker.tier ?? selection.tier;
  const { harness, model, harnessSettings } = persona.tiers[tier];
  const presets = presetsOf(persona).map(({ name, display }) => marked(display || name, name === picker.preset));
  const facts: Record<string, string> = {
    persona: `${persona.id} (${source === 'library' ? 'built in' : shortPath(chain.at(-1)?.path ?? '')})`,
    tier: PERSONA_TIERS.map((name) => marked(name, name === tier)).join(' '),
    preset: [presets.join(' '), settings(effectiveArguments(persona, picker.preset))].filter(Boolean).join('  '),
    runs: [harness, model, settings(harnessSettings)].filter(Boolean).join(', '),
    files: mount.enabled === false ? 'the project itself, with no sandbox' : filesOf(resolution),
    readonly: mount.readonlyPatterns?.join(', ') ?? '',
    tools: toolsOf(resolution),
    never: persona.permissions?.deny?.join(', ') ?? '',
    asks: persona.permissions?.ask?.join(', ') ?? '',
    unasked: persona.permissions?.allow?.join(', ') ?? '',
    servers: Object.keys(persona.mcpServers ?? {}).join(', '),
    skills: persona.skills.map(({ id }) => id).join(', '),
    scope: [...(persona.scopedProjects ?? []), ...(persona.scopedPlans ?? [])].join(', '),
    says: persona.greeting ?? '',
  };
  return Object.entries(facts).flatMap(([name, value]) => (value ? `${name.padEnd(9)}${maskText(value)}` : []));
}

function marked(name: string, isChosen: boolean): string {
  return isChosen ? `[${name}]` : name;
}

/** Text is left out but for short words, since an argument may hold anything. */
function settings(values: object): string {
  return Object.entries(values)
    .filter(([, value]) => value !== null)
    .map(([name, value]) =>
      typeof value === 'object' || !/^[a-z-]{1,20}$|^[\d.]{1,8}$/.test(String(value)) ? name : `${name}=${value}`,
    )
    .join(' ');
}

function filesOf({ persona: { mount } }: Resolution): string {
  return mount?.ignoredPatterns?.length ? `sandbox; hidden ${mount.ignoredPatterns.join(', ')}` : 'sandbox';
}

function toolsOf({ persona: { permissions: { only, mode } = {} } }: Resolution): string {
  const offered = only ? `only ${only.join(', ') || 'its own words'}` : 'all';
  return mode ? `mode ${mode}; ${offered}` : offered;
}
