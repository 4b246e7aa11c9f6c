/** An account for the persona: deposits and income go in, and the cost of each launch comes out. */
export interface Economy {
  /** Keeps the account. The default is the value of `survivalPolicy`. */
  enabled?: boolean;
  /** Routing steps down as the account's health falls, and a persona with no money left does not launch. */
  survivalPolicy?: boolean;
}

/** A model's prices, in US dollars for a million tokens. */
export interface TokenPrices {
  /** @minimum 0 */
  input: number;
  /** @minimum 0 */
  output: number;
  /**
   * The default is the price of input.
   * @minimum 0
   */
  cacheRead?: number;
  /**
   * The default is the price of input.
   * @minimum 0
   */
  cacheWrite?: number;
}
