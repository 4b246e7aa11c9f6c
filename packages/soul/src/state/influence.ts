import { join } from 'node:path';
import { allowedDrift } from '@agentworkforce/workload-router';
import { checkInput } from '../check-input.js';
import type { InfluenceMessage, StatePatch } from '../inputs.js';
import type { SoulPersona } from '../soul-persona.js';
import { appendToLog } from '../storage/json-lines.js';
import type { StyleKey } from './bounds.js';
import { changeState, type StateChange } from './change.js';
import type { PatchValidator } from './patch-validator.js';
import type { SoulState } from './state-file.js';

const DEFAULT_DELTA = 0.1;

/** Maps `toward` to a style key and the amount that a delta of 1 adds to it. */
const FORMALITY = new Map<string, [StyleKey, number]>([
  ['formal', ['formality', 10]],
  ['casual', ['formality', -10]],
]);
const STYLE = new Map<string, [StyleKey, number]>([
  ['verbose', ['verbosity', 1]],
  ['concise', ['verbosity', -1]],
  ['expressive', ['emoji_frequency', 1]],
  ['plain', ['emoji_frequency', -1]],
]);

/** Checks a `persona_influence` message against the influence boundary, then the Runtime gate, and logs the result. */
export async function applyInfluence(persona: SoulPersona, input: unknown): Promise<StateChange> {
  const message = checkInput('influence', input);
  const sender = `${message.source.type}:${message.source.id}`;
  const change = await changeState(persona, `influence:${sender}`, (state, validator) => {
    const limit = getDriftLimit(message, sender, persona, validator);
    if (limit === undefined) return {};
    const delta = validator.clampToRange('value.delta', message.value.delta ?? Math.min(limit, DEFAULT_DELTA), [
      0,
      limit,
    ]);
    return delta > 0 ? buildPatch(message, delta, state, validator) : {};
  });
  const { state: _, ...patchResult } = change;
  // Logged separately, so that external messages cannot evict the persona's events from the capped event log.
  appendToLog(join(persona.folder, 'influence.jsonl'), [
    { timestamp: new Date().toISOString(), message, ...patchResult },
  ]);
  return change;
}

function getDriftLimit(
  { target, dimension }: InfluenceMessage,
  sender: string,
  { id, soul, evolution }: SoulPersona,
  validator: PatchValidator,
): number | undefined {
  if (target !== id && target !== soul?.identity?.slug) {
    validator.reject('target', `the message is not for "${id}"`, target);
    return undefined;
  }
  const limit = allowedDrift(evolution?.instance?.influenceBoundary ?? {}, dimension, sender);
  if (limit === undefined)
    validator.reject('source', `no rule of the influence boundary lets it move ${dimension}`, sender);
  return limit;
}

function buildPatch(
  { dimension, value: { toward } }: InfluenceMessage,
  delta: number,
  state: SoulState,
  validator: PatchValidator,
): StatePatch {
  const addDelta = (from: number, scale: number = 1): number => Math.round((from + delta * scale) * 1e6) / 1e6;
  if (dimension === 'mood') return { mood: { current: toward, intensity: addDelta(state.mood.intensity) } };
  if (dimension === 'traits' && toward) return { addTraits: [toward] };
  if (dimension === 'interests' && toward) {
    return { interests: { [toward]: addDelta(new Map(Object.entries(state.interests)).get(toward) ?? 0) } };
  }
  const directions = dimension === 'formality' ? FORMALITY : STYLE;
  const [key, scale] = directions.get(toward ?? '') ?? [];
  if (key) return { speakingStyleDrift: { [key]: addDelta(state.speakingStyleDrift[key], scale) } };
  const expected = dimension === 'traits' || dimension === 'interests' ? 'a name' : [...directions.keys()].join(' or ');
  validator.reject('value.toward', `for ${dimension} it must be ${expected}`, toward);
  return {};
}
