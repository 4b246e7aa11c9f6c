import type { Text } from '../persona-file.js';

/** How the persona follows the time of day. */
export interface Rhythm {
  /** An IANA name such as Europe/Berlin. The default is the machine's. */
  timezone?: Text;
  heartbeat?: Heartbeat;
  /** The first phase whose hours hold the time of a launch shapes its prompt. */
  circadian?: CircadianPhase[];
}

/** When the persona speaks first, through the `heartbeat` command. */
export interface Heartbeat {
  enabled?: boolean;
  /** The default is `smart`. */
  strategy?: 'smart' | 'scheduled' | 'emotional' | 'rational' | 'wellness';
  /**
   * The most messages in a local day. The default is 5.
   * @asType integer
   * @minimum 0
   */
  maxDaily?: number;
  /** The default is [0, 7]. */
  quietHours?: HourWindows;
  /** Where news comes from: workspace-digest, upgrade-notify. Due reminders always count. */
  sources?: Text[];
  /**
   * A program and its arguments, which gets each message on stdin. The default is to print it.
   * @minItems 1
   */
  command?: Text[];
}

export interface CircadianPhase {
  hours: HourWindows;
  label: Text;
  /**
   * Below 0 is briefer.
   * @minimum -1
   * @maximum 1
   */
  verbosity_delta?: number;
  note?: string;
  voice?: { stability_delta?: number; similarity_delta?: number };
}

/** Pairs of a start and an end hour: [22, 7, 12, 13] is 22:00 to 07:00 and 12:00 to 13:00. */
export type HourWindows = Hour[];

/**
 * @asType integer
 * @minimum 0
 * @maximum 24
 */
type Hour = number;
