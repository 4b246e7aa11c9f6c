import type { TokenPrices } from '../economy/economy-fields.js';
import type { ProjectComponents, Text } from '../persona-file.js';

/** `config.json` in a project's workforce folder. */
export interface ProjectConfig {
  $schema?: string;
  /** The version of this format. */
  version?: 1;
  /** The routing profile to use. The project's choice beats the user's. */
  profile?: Text;
  /** The default of every persona's `projectConfig`. The project's value beats the user's. */
  projectConfig?: ProjectComponents;
}

/** `config.json` in the user's workforce folder. */
export interface UserConfig extends ProjectConfig {
  /** More folders of personas, highest first. Relative ones start from this file's folder. */
  personaDirs?: Text[];
  /** Where `create` saves a new persona. */
  defaultCreateTarget?: Text;
  /** true has every `switch` rewrite OpenClaw's files too. */
  openclaw?: boolean;
  /** Prices by model, for estimates. They beat the built-in ones. */
  prices?: Record<string, TokenPrices>;
}
