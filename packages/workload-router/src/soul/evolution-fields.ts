import type { Text } from '../persona-file.js';

export type TrustLevel = 'unverified' | 'community' | 'verified';
export type InfluenceDimension = 'mood' | 'traits' | 'speakingStyle' | 'interests' | 'formality';

/** How the persona may change between launches. */
export interface Evolution {
  instance?: EvolutionInstance;
  /** Refinement of the behaviour guide. */
  pack?: {
    /** false makes `refine` refuse. */
    enabled?: boolean;
    /**
     * How many new events and drift findings `refine` waits for.
     * @asType integer
     * @minimum 1
     */
    triggerAfterEvents?: number;
    engine?: 'signal' | 'autoskill';
    aggregation?: 'disabled' | 'opt-in';
    autoPublish?: boolean;
  };
  skill?: {
    /** Skills below this level are neither loaded nor unlocked. An overlay can only raise it. */
    minTrustLevel?: TrustLevel;
    /** false refuses to unlock a skill that the persona does not list. */
    allowNewInstall?: boolean;
    allowUpgrade?: boolean;
    allowUninstall?: boolean;
  };
  faculty?: { activationChannels?: ('pendingCommands' | 'signal' | 'cli')[] };
  body?: { allowRuntimeExpansion?: boolean; allowModelSwap?: boolean };
}

export interface EvolutionInstance {
  /** true lets the agent change its own state. false freezes the state. */
  enabled?: boolean;
  /** false, here and in the next four, freezes that part of the state. */
  relationshipProgression?: boolean;
  moodTracking?: boolean;
  traitEmergence?: boolean;
  speakingStyleDrift?: boolean;
  interestDiscovery?: boolean;
  boundaries?: {
    /** Traits that evolution cannot touch. They add to inherited ones. */
    immutableTraits?: Trait[];
    minFormality?: Formality;
    maxFormality?: Formality;
  };
  /** How to behave at each stage of the relationship. */
  stageBehaviors?: {
    stranger?: string;
    acquaintance?: string;
    friend?: string;
    close_friend?: string;
    intimate?: string;
  };
  /** Outside sources of evolution, which the persona is told of. */
  sources?: { name: Text; description?: string; install?: string }[];
  influenceBoundary?: InfluenceBoundary;
}

/** Who may influence the persona from outside. An overlay can only narrow it. */
export interface InfluenceBoundary {
  /** For a message that no rule matches. The default is `reject`. */
  defaultPolicy?: 'reject' | 'accept';
  rules?: InfluenceRule[];
}

export interface InfluenceRule {
  dimension: InfluenceDimension;
  /**
   * Senders, as `channel:name`, `persona:*` or `*`.
   * @minItems 1
   */
  allowFrom: Text[];
  /**
   * The most that one message may move the dimension.
   * @minimum 0
   * @maximum 1
   */
  maxDrift: number;
}

/**
 * @pattern \S
 * @expected a word or a few
 * @maxLength 100
 */
type Trait = string;

/**
 * 0 is the persona's own manner, and above it is more formal. An overlay can only narrow the range.
 * @minimum -10
 * @maximum 10
 */
export type Formality = number;
