// `state.json`, in OpenPersona's shape. Its validator is generated from these types.
import type { Origin } from '../storage/origin.js';

export type Stage = 'stranger' | 'acquaintance' | 'friend' | 'close_friend' | 'intimate';

export interface SoulState extends Growth {
  $schema: 'openpersona/soul-state';
  version: '1.0.0';
  personaSlug: string;
  createdAt: string;
  pendingCommands: PendingCommand[];
  /** Snapshots taken before each recent change, oldest first. */
  stateHistory: Growth[];
  eventLog: SoulEvent[];
}

/** The part of the state that evolves, and that a rollback restores. */
export interface Growth {
  lastUpdatedAt: string;
  relationship: {
    stage: Stage;
    stageHistory: { from: Stage; to: Stage; timestamp: string }[];
    interactionCount: number;
    firstInteraction: string | null;
    lastInteraction: string | null;
  };
  mood: { current: string; intensity: number; baseline: string };
  evolvedTraits: EvolvedTrait[];
  speakingStyleDrift: { formality: number; emoji_frequency: number; verbosity: number };
  interests: Record<string, number>;
  milestones: { type?: string; description?: string; timestamp: string; origin?: Origin }[];
}

export type EvolvedTrait = string | { trait: string; acquiredAt?: string; source?: string; evidenceCount?: number };

export interface PendingCommand {
  type: string;
  payload?: unknown;
  source?: string;
}

export interface SoulEvent {
  type: string;
  trigger: string;
  delta: unknown;
  source: string;
  timestamp: string;
  origin?: Origin;
}
