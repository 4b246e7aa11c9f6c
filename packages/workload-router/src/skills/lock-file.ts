import type { Text } from '../persona-file.js';

/** `lock.json` in a project's or the user's workforce folder. */
export interface LockFile {
  /** The version of this format. */
  version: 1;
  /** By the pack's name. */
  packs?: Record<string, LockedPack>;
  /** By the skill's source, as the persona writes it. */
  skills?: Record<string, LockedSkill>;
}

/** What a source stood for when it was fetched. */
export interface Revision {
  /**
   * @pattern ^\d[\w.+-]*$
   * @expected a version such as 1.2.3
   */
  version?: string;
  /**
   * @pattern ^[0-9a-f]{40}([0-9a-f]{24})?$
   * @expected a commit's full id
   */
  commit?: string;
}

export interface LockedSkill extends Revision {
  hash: Sha256;
}

export interface LockedPack extends Revision {
  /** Where `update` looks for the next version. */
  source: Text;
  /** The personas that were asked for. Absent when it was the whole pack. */
  personas?: Text[];
  /** Where `contribute` sends edits. */
  repository?: { url: Text; directory?: Text };
  /**
   * Each installed file as the pack has it, by its path in the folder of personas.
   * @propertyNames { "pattern": "^([^./][^/]*|__assets(/(?!\\.\\.?(/|$))[^/]+)+)$", "expected": "a file's name, or a path below __assets/" }
   */
  files: Record<string, Sha256>;
}

/**
 * @pattern ^[0-9a-f]{64}$
 * @expected a SHA-256 in hex
 */
type Sha256 = string;
