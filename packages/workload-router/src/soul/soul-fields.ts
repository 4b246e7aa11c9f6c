// The persona fields that give it a character, let it grow, and keep it from drifting.
import type { Text } from '../persona-file.js';
import type { Drift } from './drift-fields.js';
import type { Evolution } from './evolution-fields.js';
import type { Faculty } from './faculty-fields.js';
import type { Rhythm } from './rhythm-fields.js';

export interface SoulFields {
  soul?: Soul;
  body?: Body;
  evolution?: Evolution;
  rhythm?: Rhythm;
  memory?: Memory;
  drift?: Drift;
  /**
   * Voice, music, selfies, an avatar, reminders, and where memories go. The list replaces an inherited one.
   * @maxItems 20
   */
  faculties?: Faculty[];
}

/** Who the persona is. It goes into the prompt, below the constitution. */
export interface Soul {
  identity?: Identity;
  aesthetic?: {
    creature?: string;
    emoji?: string;
    age?: number | string;
    vibe?: string;
    /** What selfies are made from: a URL, or `file:<path>`, relative to the persona file. */
    referenceImage?: string;
  };
  character?: Character;
  lineage?: Lineage;
}

interface Identity {
  /** The default is the id. */
  personaName?: Text;
  /** Another name by which influence messages may address the persona. */
  slug?: Text;
  /**
   * @minLength 1
   * @maxLength 500
   */
  bio?: string;
  /** Such as companion, assistant, mentor or coach. */
  role?: Text;
  /** The person or character that the persona is modelled on. */
  sourceIdentity?: { name: Text; kind?: string; url?: string; consentType?: string; syncStrategy?: string };
  /** Further rules, as Markdown or `file:<path>`. They add to inherited ones. */
  constitutionAddendum?: Text | Text[];
}

interface Character {
  /** Traits, separated by commas. The first is the mood's baseline. */
  personality?: Text;
  speakingStyle?: Text;
  vibe?: string;
  /** What the persona will not do. */
  boundaries?: string;
  background?: string;
  /** How to behave, as Markdown or `file:<path>`, relative to the persona file. */
  behaviorGuide?: string;
  capabilities?: string[];
}

/** Where a fork comes from. `fork` writes it, and other personas do not inherit it. */
export interface Lineage {
  /**
   * @asType integer
   * @minimum 1
   */
  generation: number;
  parentSlug: Text;
  forkReason?: string;
  forkedAt?: string;
  /** `install` refuses the persona when its constitution no longer has this SHA-256. */
  constitutionHash: Text;
}

/** Where the persona runs and how it appears. */
export interface Body {
  runtime?: {
    framework?: string;
    host?: string;
    compatibility?: string[];
    models?: string[];
    channels?: string[];
    resources?: string[];
    modalities?: (string | Modality)[];
    /** A launch stops when one of these is not set. */
    credentials?: Credential[];
  };
  physical?: { name?: string; description?: string; capabilities?: string[]; install?: string };
  appearance?: { avatar?: string; style?: string; model3d?: string };
  interface?: { signals?: Channel; pendingCommands?: Channel };
}

interface Modality {
  type: Text;
  direction?: 'input' | 'output' | 'both';
  provider?: string;
  inputProvider?: string;
  outputProvider?: string;
  config?: unknown;
}

interface Credential {
  /** What it gives access to. */
  scope: Text;
  /**
   * @pattern ^[A-Za-z_][A-Za-z0-9_]*$
   * @expected the name of a variable
   */
  envVar: string;
  /** Other personas use it too. */
  shared?: boolean;
  /** Without it, the launch warns and goes on. */
  optional?: boolean;
}

export interface Channel {
  enabled?: boolean;
  /** Without any, every type is allowed. */
  allowedTypes?: string[];
}

export type MemoryScope = 'repository' | 'global';

/** Local memory. A persona with a soul has it without this field. */
export interface Memory {
  /**
   * Where new memories, state and reminders apply: in the repository that they are written in, or in all. The default
   * is `repository`. In a project's persona, `global` needs consent.
   */
  scope?: MemoryScope;
  /** Whether a fork starts with a copy of the memories. The default is `none`. */
  inheritance?: 'none' | 'copy';
  /**
   * How often an event must recur to become a trait. The default is 3.
   * @asType integer
   * @minimum 2
   * @maximum 20
   */
  promotionThreshold?: number;
  /**
   * How many characters of memories join the prompt. The default is 2000.
   * @asType integer
   * @minimum 0
   */
  promptBudget?: number;
}

/** `memory` as written. `true`, `false` and the keys here are for hosted agents, and have no effect. */
export interface MemoryFile extends Memory {
  enabled?: unknown;
  scopes?: unknown;
  ttlDays?: unknown;
  autoPromote?: unknown;
  dedupMs?: unknown;
  trajectories?: unknown;
  aiMemory?: unknown;
}
