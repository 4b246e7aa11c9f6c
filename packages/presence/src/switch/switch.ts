import type { Note } from '@agentworkforce/packs';
import type { LaunchOptions } from '@agentworkforce/session';
import { type MemoryScope, type PersonaTier, readConfig, WorkforceError } from '@agentworkforce/workload-router';
import { readLastChoice, saveLastChoice } from '@agentworkforce/workload-router/last-choice';
import { findPersona, type PersonaLookup } from '../find-persona.js';
import { createHandoff, describeHandoff, type Handoff, readHandoff, removeHandoff, saveHandoff } from './handoff.js';

export interface SwitchOptions extends Pick<LaunchOptions, 'cwd' | 'env' | 'preset' | 'trust' | 'onEvent'> {
  /** Conversation summary for the handoff. */
  summary?: string;
  /** Rewrites OpenClaw's files too. The default is the user's `openclaw` setting. */
  openclaw?: boolean;
  /** Id of the OpenClaw agent to update, if there are several. */
  openclawAgent?: string;
  /** Writes nothing. */
  dryRun?: boolean;
}

export interface SwitchResult {
  persona: string;
  previous: string | null;
  handoff: Handoff | null;
  /** The OpenClaw files that changed, and notes on unsupported fields. */
  openclaw: { files: string[]; notes: Note[] } | null;
}

const MAX_SUMMARY_LENGTH = 4000;

/** Sets the active persona. Changes nothing if an OpenClaw file cannot be rewritten. */
export async function switchPersona(selector: string, options: SwitchOptions = {}): Promise<SwitchResult> {
  const { summary, dryRun } = options;
  if (summary && summary.length > MAX_SUMMARY_LENGTH)
    throw new WorkforceError('usage', `the summary is longer than ${MAX_SUMMARY_LENGTH} characters`);
  const incoming = findPersona(selector, { ...options, survivalPolicy: false });
  const { persona, locations } = incoming;
  const outgoing = findActivePersona(incoming, options);
  const isChange = outgoing && outgoing.persona.folder !== persona.folder;
  if (summary && !isChange)
    persona.warn({ severity: 'warning', message: 'the summary is ignored: there is no outgoing persona' });
  // `switch` asks for no consent, so a project's persona cannot make a handoff global.
  const isGlobal = [outgoing, incoming].every((each) => each?.persona.scope === 'global' && !each.persona.projectScope);
  const scope = isGlobal ? 'global' : 'repository';
  const handoff = isChange ? tryCreateHandoff(outgoing, scope, summary) : undefined;

  const effectiveHandoff = handoff ?? readHandoff(incoming);
  const openclaw =
    (options.openclaw ?? (options.openclawAgent !== undefined || readConfig(locations).openclaw)) &&
    (await (
      await import('../openclaw/sync.js')
    ).syncOpenClaw(incoming, effectiveHandoff ? describeHandoff(effectiveHandoff) : '', options));
  if (!dryRun) {
    if (handoff) await saveHandoff(incoming, handoff, scope);
    const tier = /.@([^@]+)$/.exec(selector)?.[1] as PersonaTier | undefined;
    saveLastChoice(locations, { persona: persona.id, tier, preset: options.preset });
    if (isChange) removeHandoff(outgoing);
  }
  return {
    persona: persona.id,
    previous: outgoing?.persona.id ?? null,
    handoff: handoff ?? null,
    openclaw: openclaw || null,
  };
}

/** Returns the text of the persona's pending handoff, and a function that removes the handoff after use. */
export function getPendingHandoff(
  selector: string,
  options: LaunchOptions = {},
): { text: string; remove(): void } | undefined {
  const lookup = findPersona(selector, options);
  const handoff = readHandoff(lookup);
  return handoff && { text: describeHandoff(handoff), remove: () => removeHandoff(lookup) };
}

/** Returns `undefined` if the active persona is missing or invalid, so that the user can still switch. */
function findActivePersona(
  { locations }: PersonaLookup,
  { cwd, env, onEvent }: SwitchOptions,
): PersonaLookup | undefined {
  const choice = readLastChoice(locations);
  try {
    const lookup = choice && findPersona(choice.persona, { cwd, env, onEvent });
    // A choice saved in another project does not refer to this project's persona with the same id.
    const isIdCollision = choice?.project !== locations.projectRoot && lookup?.resolution.source === 'cwd';
    return isIdCollision ? undefined : lookup;
  } catch (error) {
    if (error instanceof WorkforceError) return undefined;
    throw error;
  }
}

/** Builds the handoff. Warns and returns `undefined` if the outgoing persona's state is corrupt. */
function tryCreateHandoff({ persona }: PersonaLookup, scope: MemoryScope, summary?: string): Handoff | undefined {
  try {
    return createHandoff(persona, scope, summary);
  } catch (error) {
    if (!(error instanceof WorkforceError)) throw error;
    persona.warn({ severity: 'warning', message: `cannot create the handoff: ${error.message}` });
    return undefined;
  }
}
