import type { EvolutionInstance } from '@agentworkforce/workload-router';
import type { StatePatch } from '../inputs.js';
import type { SoulPersona } from '../soul-persona.js';
import {
  findImmutableConflict,
  getStyleRanges,
  getTraitName,
  INTENSITY,
  MAX_COUNTS,
  normalizeWords,
  type Range,
  STAGES,
  type StyleKey,
  WEIGHT,
} from './bounds.js';
import { canQueueCommand } from './commands.js';
import type { PatchValidator } from './patch-validator.js';
import type { EvolvedTrait, SoulState } from './state-file.js';

export interface StatePatchContext {
  persona: SoulPersona;
  /** Mutated in place. */
  state: SoulState;
  validator: PatchValidator;
  now: string;
  /** The origin of the patch, recorded in the event log. */
  source: string;
}

const READ_ONLY_FIELDS = ['$schema', 'version', 'personaSlug', 'createdAt', 'lastUpdatedAt', 'stateHistory'];

const FEATURE_FLAGS: Record<string, keyof EvolutionInstance> = {
  relationship: 'relationshipProgression',
  mood: 'moodTracking',
  evolvedTraits: 'traitEmergence',
  addTraits: 'traitEmergence',
  speakingStyleDrift: 'speakingStyleDrift',
  interests: 'interestDiscovery',
};

/**
 * The Runtime gate: applies the parts of `requested` that are within bounds. Returns the narrative entry, if accepted.
 */
export function applyStatePatch(requested: StatePatch, context: StatePatchContext): string | undefined {
  const { state, validator, now, source } = context;
  const patch: StatePatch = Object.fromEntries(
    Object.entries(requested).filter(([field]) => isFieldWritable(field, context)),
  );
  if (patch.relationship) changeRelationship(patch.relationship, context);
  if (patch.mood) changeMood(patch.mood, context);
  if (patch.evolvedTraits) replaceTraits(patch.evolvedTraits, context);
  for (const trait of patch.addTraits ?? []) addTrait('addTraits', trait.trim(), context);
  for (const [key, range] of Object.entries(getStyleRanges(context.persona)) as [StyleKey, Range][]) {
    const value = patch.speakingStyleDrift?.[key];
    if (value !== undefined)
      state.speakingStyleDrift[key] = validator.clampToRange(`speakingStyleDrift.${key}`, value, range);
  }
  if (patch.interests) changeInterests(patch.interests, context);
  for (const milestone of patch.milestones ?? []) addMilestone(milestone, context);
  for (const event of patch.eventLog ?? []) {
    const text = `${event.trigger}. ${typeof event.delta === 'string' ? event.delta : JSON.stringify(event.delta)}`;
    if (validator.isWithinSizeLimit('eventLog', event.delta) && validator.passesConstitution('eventLog', text)) {
      state.eventLog.push({ source, timestamp: now, ...event, origin: context.persona.origin });
    }
  }
  if (patch.pendingCommands?.length === 0) state.pendingCommands = [];
  for (const command of patch.pendingCommands ?? []) {
    if (canQueueCommand(command, context.persona, state, validator)) state.pendingCommands.push(command);
  }
  const { selfNarrative } = patch;
  return selfNarrative && validator.passesConstitution('selfNarrative', selfNarrative) ? selfNarrative : undefined;
}

function isFieldWritable(field: string, { persona, validator }: StatePatchContext): boolean {
  if (READ_ONLY_FIELDS.includes(field)) return validator.reject(field, 'it cannot be written');
  if (field === 'pendingCommands') return true;
  const disabledFlag = (['enabled', FEATURE_FLAGS[field]] as const).find(
    (key) => key && persona.evolution?.instance?.[key] === false,
  );
  return !disabledFlag || validator.reject(field, `evolution.instance.${disabledFlag} is false`);
}

function changeRelationship(
  { stage, interactionCount }: NonNullable<StatePatch['relationship']>,
  context: StatePatchContext,
): void {
  const { state, validator, now } = context;
  const { relationship } = state;
  if (interactionCount !== undefined) {
    const range: Range = [0, Number.MAX_SAFE_INTEGER];
    relationship.interactionCount = Math.floor(
      validator.clampToRange('relationship.interactionCount', interactionCount, range),
    );
  }
  if (stage === undefined || stage === relationship.stage) return;
  const next = STAGES[STAGES.indexOf(relationship.stage) + 1];
  if (stage !== next) {
    const reason = next ? `after ${relationship.stage} comes ${next}, one stage at a time` : 'a stage never goes back';
    validator.reject('relationship.stage', reason, stage);
    return;
  }
  relationship.stageHistory.push({ from: relationship.stage, to: next, timestamp: now });
  relationship.stage = next;
  logEvent('relationship_signal', 'the stage advanced', next, context);
}

function changeMood(mood: NonNullable<StatePatch['mood']>, { state, validator }: StatePatchContext): void {
  for (const key of ['current', 'baseline'] as const) {
    const text = mood[key];
    if (text !== undefined && validator.passesConstitution(`mood.${key}`, text)) state.mood[key] = text.trim();
  }
  if (mood.intensity !== undefined)
    state.mood.intensity = validator.clampToRange('mood.intensity', mood.intensity, INTENSITY);
}

function replaceTraits(requested: NonNullable<StatePatch['evolvedTraits']>, context: StatePatchContext): void {
  const { state } = context;
  const before = state.evolvedTraits;
  state.evolvedTraits = [];
  for (const entry of requested) {
    const { name, ...rest } = typeof entry === 'string' ? { name: entry, trait: undefined } : entry;
    const trait = (rest.trait ?? name ?? '').trim();
    addTrait('evolvedTraits', typeof entry === 'string' ? trait : { ...rest, trait }, context, before);
  }
  // If every requested trait was rejected, keep the previous `evolvedTraits`.
  if (requested.length > 0 && state.evolvedTraits.length === 0) state.evolvedTraits = before;
}

function addTrait(field: string, trait: EvolvedTrait, context: StatePatchContext, known: EvolvedTrait[] = []): void {
  const { persona, state, validator } = context;
  const name = getTraitName(trait);
  const words = normalizeWords(name);
  const isSame = (other: EvolvedTrait): boolean => normalizeWords(getTraitName(other)) === words;
  const immutable = findImmutableConflict(name, persona);
  if (!words) validator.reject(field, 'a trait needs a name', name);
  else if (immutable) validator.reject(field, `"${immutable}" is an immutable trait`, name);
  else if (state.evolvedTraits.some(isSame) || !validator.passesConstitution(field, name)) return;
  else if (validator.hasCapacity(field, state.evolvedTraits.length, MAX_COUNTS.traits, name)) {
    state.evolvedTraits.push(trait);
    if (!known.some(isSame)) logEvent('trait_emergence', 'a trait was added', name, context);
  }
}

function changeInterests(requested: Record<string, number>, { state, validator }: StatePatchContext): void {
  const interests = new Map(Object.entries(state.interests));
  for (const [topic, value] of Object.entries(requested)) {
    if (!topic.trim() || topic.length > 100 || topic === '__proto__') {
      validator.reject('interests', 'a topic is a name of 1 to 100 characters', topic.slice(0, 100));
    } else if (validator.passesConstitution('interests', topic)) {
      const weight = validator.clampToRange(`interests.${topic}`, value, WEIGHT);
      if (weight === 0) interests.delete(topic);
      else if (
        interests.has(topic) ||
        validator.hasCapacity('interests', interests.size, MAX_COUNTS.interests, topic)
      ) {
        interests.set(topic, weight);
      }
    }
  }
  state.interests = Object.fromEntries(interests);
}

function addMilestone(milestone: NonNullable<StatePatch['milestones']>[number], context: StatePatchContext): void {
  const { state, validator, now } = context;
  const text = milestone.description ?? milestone.type;
  if (text === undefined) validator.reject('milestones', 'a milestone needs a description or a type');
  else if (state.milestones.some((other) => (other.description ?? other.type) === text)) return;
  else if (
    validator.passesConstitution('milestones', text) &&
    validator.hasCapacity('milestones', state.milestones.length, MAX_COUNTS.milestones, text)
  ) {
    state.milestones.push({ timestamp: now, ...milestone, origin: context.persona.origin });
    logEvent('milestone', 'a milestone was reached', text, context);
  }
}

function logEvent(
  type: string,
  trigger: string,
  delta: string,
  { persona, state, source, now }: StatePatchContext,
): void {
  state.eventLog.push({ type, trigger, delta, source: `gate:${source}`, timestamp: now, origin: persona.origin });
}
