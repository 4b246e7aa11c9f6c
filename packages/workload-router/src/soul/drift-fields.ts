import type { Text } from '../persona-file.js';

/** Scores replies against rules, and repeats the persona to a model that drifts from them. */
export interface Drift {
  /** Nothing here has an effect until this is true. */
  enabled?: boolean;
  rules?: DriftRules;
  /**
   * The persona is repeated when the score is below this. The default is 0.6.
   * @minimum 0
   * @maximum 1
   */
  syncScoreThreshold?: number;
  /**
   * After how many replies the score is looked at. The default is 10.
   * @asType integer
   * @minimum 1
   */
  evaluationInterval?: number;
  /**
   * A Markdown file of yours that joins the prompt and is repeated with it. It must exist.
   * @pattern \.[mM][dD]$
   * @expected a path that ends in .md
   */
  personaPath?: string;
  /** Adds the text of ~/.openclaw/cognitive/personality-nudge.json, which another program writes. */
  personalityNudge?: boolean;
}

/** What every final reply must be like. */
export interface DriftRules {
  /** Regular expressions that must all match. `^` and `$` match at each line; a leading `(?i)` ignores case. */
  mustMatch?: Text[];
  /** Regular expressions of which none may match. */
  mustNotMatch?: Text[];
  /** Headings that must appear, in this order. */
  requiredSections?: Text[];
  minWords?: WordCount;
  maxWords?: WordCount;
  /** An ISO 639-1 code. */
  language?: ReplyLanguage;
  /** The reply is one JSON value and nothing else. */
  validJson?: boolean;
}

/**
 * Words outside code blocks.
 * @asType integer
 * @minimum 0
 */
export type WordCount = number;

// biome-ignore format: a plain list
type ReplyLanguage =
  | 'ar' | 'bn' | 'de' | 'el' | 'en' | 'es' | 'fi' | 'fr' | 'he' | 'hi' | 'hu' | 'it'
  | 'ja' | 'ko' | 'nl' | 'no' | 'pl' | 'pt' | 'ro' | 'ru' | 'sv' | 'th' | 'tr' | 'zh';
