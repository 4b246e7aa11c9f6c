import type { Diagnostic } from '@agentworkforce/workload-router';
import type { LaunchEvent, LaunchOptions } from '../options.js';

export interface HeldEvents {
  /** Each event is told once, however often it is added. */
  add(event: LaunchEvent): void;
  /** The warnings so far, for the caller to tell. */
  takeWarnings(): Diagnostic[];
  /** Tells what is held, and from now on each event as it comes. */
  release(): void;
}

/** Holds events back while the harness has the terminal. */
export function heldEvents(onEvent: LaunchOptions['onEvent']): HeldEvents {
  const seen = new Set<string>();
  const held: LaunchEvent[] = [];
  let isReleased = false;
  return {
    add(event) {
      const key = JSON.stringify(event);
      if (seen.has(key)) return;
      seen.add(key);
      if (isReleased) onEvent?.(event);
      else held.push(event);
    },
    takeWarnings: () => held.splice(0).flatMap((event) => (event.type === 'warning' ? event.diagnostic : [])),
    release() {
      isReleased = true;
      for (const event of held.splice(0)) onEvent?.(event);
    },
  };
}
