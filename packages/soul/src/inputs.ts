// All that callers may send. The validators, and the schemas of the agent's tools, are generated from these types.
// The types inside ToolInputs are not exported, which keeps each tool's schema free of references.
import type { InfluenceDimension } from '@agentworkforce/workload-router';

/** The persona's own tools, by name. */
export interface ToolInputs {
  /** Read your current state: relationship, mood, traits, style, interests, recent events and pending commands. */
  state_read?: Nothing;
  /**
   * Record how you have changed. Send only what changed; values are absolute. The result says what your bounds
   * clamped or refused.
   */
  state_write?: Change;
  /** Clear the pending commands that you have seen, once you have carried them out. */
  commands_done?: Nothing;
  /** Ask your host for something that you lack. */
  signal_send?: SignalInput;
  /** Take your host's new responses to your signals. */
  signal_responses?: Nothing;
  /** Remember one thing for later conversations. Never store a secret. */
  memory_store?: NewMemory;
  /** Search your memories by words, in any order. */
  memory_search?: { query: Sentence; limit?: Count };
  /** Replace a memory that is no longer true. */
  memory_supersede?: NewMemory & { id: Phrase };
  /** Delete a memory and its earlier versions for good. */
  memory_forget?: { id: Phrase };
  /** Have your heartbeat remind the user of something. */
  reminder_add?: ReminderInput;
  /** List the reminders that wait. */
  reminder_list?: Nothing;
  /** Remove a reminder. */
  reminder_remove?: { id: Phrase };
  /**
   * Speak a text in your own voice, into an audio file. It may cost the user money. Give them `path`; you can read
   * `yourCopy`.
   */
  voice_speak?: { text: Speech };
  /** Compose music, into an audio file. It costs the user money. Give them `path`; you can read `yourCopy`. */
  music_compose?: MusicInput;
  /** Make a picture of yourself. It costs the user money. Give them `path`; you can look at `yourCopy`. */
  selfie_take?: SelfieInput;
  /** Wait for the audio and pictures that are still being made. */
  media_wait?: Nothing;
  /** Have your avatar say something. When `shown` is false, say it in your reply. */
  avatar_say?: AvatarInput;
}

/** What only the user or the host may send. */
export interface UserInputs {
  patch?: StatePatch;
  influence?: InfluenceMessage;
  response?: { type: Phrase; status: 'resolved' | 'acknowledged' | 'rejected'; response?: unknown };
}

export interface StatePatch extends Change {
  /** Added to the queue. An empty list clears it. */
  pendingCommands?: { type: Phrase; payload?: unknown; source?: Phrase }[];
  $schema?: unknown;
  version?: unknown;
  personaSlug?: unknown;
  createdAt?: unknown;
  lastUpdatedAt?: unknown;
  stateHistory?: unknown;
}

export interface InfluenceMessage {
  type: 'persona_influence';
  version: '1.0.0';
  target: Phrase;
  dimension: InfluenceDimension;
  operation: 'suggest';
  value: { toward?: Phrase; delta?: Share };
  source: { type: 'persona' | 'channel' | 'community'; id: Phrase };
  reason?: Sentence;
  timestamp: Phrase;
}

interface Change {
  relationship?: {
    /** stranger, acquaintance, friend, close_friend or intimate: one step forward at most. */
    stage?: Phrase;
    interactionCount?: number;
  };
  mood?: {
    current?: Phrase;
    /** 0 to 1. */
    intensity?: number;
    baseline?: Phrase;
  };
  /** Traits to add to those that you have. */
  addTraits?: Phrase[];
  /** Replaces all your evolved traits. */
  evolvedTraits?: (
    | Phrase
    | { trait?: Phrase; name?: Phrase; acquiredAt?: Phrase; source?: Phrase; evidenceCount?: number }
  )[];
  /** 0 is your own manner. formality goes from -10 to 10, the others from -1 to 1. */
  speakingStyleDrift?: { formality?: number; emoji_frequency?: number; verbosity?: number };
  /** Topics and their weights. A weight of 0 drops the topic. */
  interests?: Record<string, number>;
  /** Milestones to add. */
  milestones?: { type?: Phrase; description?: Sentence; timestamp?: Phrase }[];
  /** Events to add. One whose type and delta recur can become a trait. */
  eventLog?: {
    type:
      | 'relationship_signal'
      | 'mood_shift'
      | 'trait_emergence'
      | 'interest_discovery'
      | 'milestone'
      | 'speaking_style_drift';
    /** What caused it. */
    trigger: Sentence;
    /** What changed, such as a topic or a trait. */
    delta: Sentence | Payload;
    source?: Phrase;
    timestamp?: Phrase;
  }[];
  /** A few sentences in the first person about a moment that changed you. */
  selfNarrative?: Paragraph;
}

interface SignalInput {
  type: 'scheduling' | 'file_io' | 'tool_missing' | 'capability_gap' | 'resource_limit' | 'agent_communication';
  payload?: Payload;
}

interface NewMemory {
  content: Paragraph;
  type?: 'preference' | 'personal_fact' | 'interest_signal' | 'emotional_moment' | 'milestone' | 'general';
  /** @maxItems 20 */
  tags?: Phrase[];
  importance?: Share;
}

interface ReminderInput {
  text: Sentence;
  /** When, in ISO 8601 with an offset: 2030-05-01T09:00+02:00. */
  dueAt: Phrase;
}

interface MusicInput {
  /** The genre, mood, instruments and tempo. Name no artist. */
  description: Paragraph;
  lyrics?: Paragraph;
  instrumental?: boolean;
  /**
   * @asType integer
   * @minimum 3
   * @maximum 600
   */
  seconds?: number;
}

interface SelfieInput {
  /** Where you are, and what you wear or do. */
  scene: Sentence;
  /** mirror is full length, and direct is close up. The default follows the scene. */
  mode?: 'mirror' | 'direct';
}

interface AvatarInput {
  text: Speech;
  /** The form to take, such as image, face, model3d or voice. */
  form?: Phrase;
  /** A path from voice_speak, for the avatar to play in the place of the text. */
  audio?: string;
}

/**
 * @pattern \S
 * @expected more than spaces
 * @maxLength 4096
 */
type Speech = string;

// biome-ignore lint/suspicious/noEmptyInterface: the schema of a tool without arguments
interface Nothing {}

interface Payload {
  [key: string]: unknown;
}

/**
 * @pattern \S
 * @expected more than spaces
 * @maxLength 100
 */
type Phrase = string;

/**
 * @pattern \S
 * @expected more than spaces
 * @maxLength 500
 */
type Sentence = string;

/**
 * @pattern \S
 * @expected more than spaces
 * @maxLength 2000
 */
type Paragraph = string;

/**
 * @minimum 0
 * @maximum 1
 */
type Share = number;

/**
 * @asType integer
 * @minimum 1
 */
type Count = number;
