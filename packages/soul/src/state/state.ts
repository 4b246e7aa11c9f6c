import { validateSoulState } from '../generated/state-validators.js';
import type { SoulPersona } from '../soul-persona.js';
import { type Document, readDocument } from '../storage/document.js';
import { enforceBounds } from './bounds.js';
import { addInteractions } from './interactions.js';
import type { Growth, SoulEvent, SoulState } from './state-file.js';

export const STATE: Document<SoulState> = {
  name: 'state',
  validate: validateSoulState,
  initial: createInitialState,
  effectType: 'state',
  refresh: refreshState,
  hint: 'Fix the file, or run "agentworkforce state reset".',
};

/** Returns the state clamped to the persona's current bounds. Read-only. */
export function readState(persona: SoulPersona): SoulState {
  return readDocument(persona, STATE);
}

export function refreshState(state: SoulState, persona: SoulPersona): void {
  enforceBounds(state, persona);
  addInteractions(state, persona);
}

/** The state without its history, as `state read` prints it. */
export type StateSummary = Growth & Pick<SoulState, 'pendingCommands'> & { slug: string; recentEvents: SoulEvent[] };

export function summarizeState(state: SoulState): StateSummary {
  const { personaSlug: slug, eventLog, pendingCommands } = state;
  return { slug, ...snapshotEvolvingState(state), recentEvents: eventLog.slice(-5), pendingCommands };
}

export function snapshotEvolvingState(state: Growth): Growth {
  const { relationship, mood, evolvedTraits, speakingStyleDrift, interests, milestones, lastUpdatedAt } = state;
  return structuredClone({
    relationship,
    mood,
    evolvedTraits,
    speakingStyleDrift,
    interests,
    milestones,
    lastUpdatedAt,
  });
}

function createInitialState(persona: SoulPersona): SoulState {
  const now = new Date().toISOString();
  const baseline = persona.soul?.character?.personality?.split(',')[0]?.trim().slice(0, 100) || 'neutral';
  const state: SoulState = {
    $schema: 'openpersona/soul-state',
    version: '1.0.0',
    personaSlug: persona.id,
    createdAt: now,
    lastUpdatedAt: now,
    relationship: {
      stage: 'stranger',
      stageHistory: [],
      interactionCount: 0,
      firstInteraction: null,
      lastInteraction: null,
    },
    mood: { current: 'neutral', intensity: 0.5, baseline },
    evolvedTraits: [],
    speakingStyleDrift: { formality: 0, emoji_frequency: 0, verbosity: 0 },
    interests: {},
    milestones: [],
    pendingCommands: [],
    stateHistory: [],
    eventLog: [],
  };
  enforceBounds(state, persona);
  return state;
}
