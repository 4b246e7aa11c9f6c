import type { Text } from './persona-file.js';

/** How other agents find and reach the persona. A launch uses none of it. */
export interface Social {
  a2a?: {
    /** false stops `serve` and `acn-register`, and leaves the agent card out of a skill pack. */
    enabled?: boolean;
    /** The version of the card in a skill pack. `serve` speaks this one and 1.0. */
    protocol?: '0.3.0';
  };
  acn?: {
    /** false stops `acn-register`, and leaves `acn-config.json` out of a skill pack. */
    enabled?: boolean;
    /**
     * @pattern ^https?://[^\s/@?#]+(/[^\s?#]*)?$
     * @expected an http or https URL with no login and no query
     */
    gateway?: string;
  };
  /** The subnets that `acn-register` joins, besides `public`. */
  subnets?: { auto_join?: Text[] };
  onchain?: {
    /** The default is `base`. */
    chain?: Text;
    /**
     * An address whose key you hold. None is ever made up.
     * @pattern ^0x[0-9a-fA-F]{40}$
     * @expected 0x and 40 hexadecimal digits
     */
    walletAddress?: string;
  };
}
