import type { ModelName, Text } from '../persona-file.js';
import type { Harness, PersonaTier } from '../vocabulary.js';

/** A routing profile: which tier each intent gets, and which harness and model a persona gets when it names none. */
export interface RoutingProfile {
  $schema?: string;
  /** The version of this format. */
  version?: 1;
  /**
   * How many times `eval recommend` has changed this profile.
   * @asType integer
   */
  revision?: number;
  /** The default is the file's name. */
  id?: Text;
  description?: string;
  /** The profile to start from. The default is the same name in a lower layer. */
  extends?: Text;
  intents?: Record<string, RoutingRule>;
  /** The rule for intents that `intents` does not list. */
  otherIntents?: RoutingRule;
  /**
   * The order in which installed harnesses are preferred.
   * @minItems 1
   */
  harnesses?: Harness[];
  /** Each harness's model for each tier. */
  models?: { claude?: TierModels; codex?: TierModels; opencode?: TierModels };
}

export interface RoutingRule {
  tier: PersonaTier;
  /** Why. A launch prints it. */
  rationale?: Text;
  /** The personas whose evals led to this rule, each with its `personaVersion` at the time. */
  evidence?: Record<string, Text>;
}

export interface TierModels {
  best?: ModelName;
  'best-value'?: ModelName;
  minimum?: ModelName;
}
