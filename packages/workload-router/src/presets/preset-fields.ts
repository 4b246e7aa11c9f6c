// The persona fields that give it presets, a scope and a face in the picker.
import type { Text } from '../persona-file.js';

export interface PresetFields {
  /** Arguments for every launch. An overlay's are merged over inherited ones. */
  baseArguments?: Arguments;
  /** Named sets of arguments. Exactly one is `default`, with no overrides. The list replaces an inherited one. */
  argumentPresets?: ArgumentPreset[];
  /** Projects that the agent is told are always in scope. */
  scopedProjects?: Text[];
  /** Plans that the agent is told are always in scope. */
  scopedPlans?: Text[];
  /** A character that the picker shows before the id. */
  icon?: string;
  /** The id's colour in the picker: a name such as cyan, or #rrggbb. */
  color?: string | null;
  /** Shown when the persona starts. */
  greeting?: string;
  /**
   * The persona's place in the picker's Ctrl+T cycle, which no other persona may have. 0 leaves it out.
   * @asType integer
   * @minimum 0
   */
  cycleOrder?: number;
}

/** `reasoning`, `max_tokens`, `temperature`, or the name of one of the persona's inputs. Any other is reported. */
export interface Arguments {
  [name: string]: unknown;
}

export interface ArgumentPreset {
  name: Text;
  /** What the picker calls it. The default is its name. */
  display?: string;
  /** Each replaces the base argument of its name. null removes it. */
  overrides?: Arguments;
}
