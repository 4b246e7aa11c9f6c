import type { Text } from '../persona-file.js';
import type { TrustLevel } from './evolution-fields.js';

export type FacultyName = 'voice' | 'music' | 'selfie' | 'avatar' | 'memory' | 'reminder';

/** An ability that the launcher gives the persona as tools. A setting that is left out is read from its variable. */
export interface Faculty {
  name: FacultyName;
  /** The default is `verified`. Below `evolution.skill.minTrustLevel`, the faculty is left out. */
  trust?: TrustLevel;
  /** voice: elevenlabs, openai or qwen3. memory: local, mem0 or zep. */
  provider?: 'elevenlabs' | 'openai' | 'qwen3' | 'local' | 'mem0' | 'zep';
  /** The variable that holds the key, as `${MY_KEY}`, when it is not the usual one. Never the key itself. */
  apiKey?: string;
  /** Where the service is, when it is not the vendor's own. */
  baseUrl?: Text;
  /**
   * How long one request may take.
   * @exclusiveMinimum 0
   * @maximum 3600
   */
  timeoutSeconds?: number;
  /** voice, music: the service's model. */
  model?: Text;
  /**
   * voice, music, selfie: the most files that one launch may make. The default is 50 for voice, and 10 for the others.
   * @asType integer
   * @minimum 1
   */
  maxPerLaunch?: number;
  /**
   * voice, music, selfie: a player or viewer and its arguments. It is started with each new file's path after them.
   * @minItems 1
   */
  command?: Text[];
  /** voice: the service's name for the voice. */
  voiceId?: Text;
  /** voice, on ElevenLabs. The default is 0.5. */
  stability?: Fraction;
  /** voice, on ElevenLabs. The default is 0.75. */
  similarity_boost?: Fraction;
  /** voice, on ElevenLabs: settings for a stage of the relationship, in the place of those above. */
  voiceEmotionMap?: {
    stranger?: VoiceSettings;
    acquaintance?: VoiceSettings;
    friend?: VoiceSettings;
    close_friend?: VoiceSettings;
    intimate?: VoiceSettings;
  };
  /** voice, on ElevenLabs: what each mood adds to the settings. */
  moodModifiers?: Record<string, { stability_delta?: number; style_exaggeration_delta?: number }>;
  /** memory: a folder, absolute or below `~`, that holds a folder of memories for each persona id. */
  basePath?: Text;
  /** memory: whose memories these are at Mem0 or Zep. The default is a random name, which nobody else has. */
  userId?: Text;
}

export interface VoiceSettings {
  stability?: Fraction;
  similarity_boost?: Fraction;
  style_exaggeration?: Fraction;
}

/**
 * @minimum 0
 * @maximum 1
 */
export type Fraction = number;
