import type { LaunchOptions } from '@agentworkforce/session';
import type { Command } from 'commander';
import { askConsent, canAsk } from '../launching/consent-prompt.js';
import { printDiagnostics } from '../output.js';
import { addRoutingFlags, type RoutingFlags } from '../routing-flags.js';

export interface RunFlags extends RoutingFlags {
  trust?: boolean;
  json?: boolean;
}

/** Adds the flags of a command that may run the persona's model. */
export function addRunFlags(command: Command): Command {
  return addRoutingFlags(command)
    .option('--trust', "consent to a project's persona for this command only")
    .option('--json', 'print JSON');
}

/** SIGINT, SIGTERM and SIGHUP abort the run instead of exiting, so that no harness process is orphaned. */
export function buildRunOptions({ harness, model, profile, trust }: RunFlags): LaunchOptions & { signal: AbortSignal } {
  const abortController = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => abortController.abort(signal));
  return {
    ...{ harness, model, profile },
    signal: abortController.signal,
    trust: trust || (canAsk() && ((consent) => askConsent(consent, abortController.signal))),
    onEvent: (event) => event.type === 'warning' && printDiagnostics([event.diagnostic]),
  };
}
