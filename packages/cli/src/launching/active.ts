import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { LaunchOptions } from '@agentworkforce/session';
import { fileSelector, findLocations, WorkforceError } from '@agentworkforce/workload-router';
import { printDiagnostics } from '../output.js';

/** No selector, `@` and `@tier` stand for the active persona, with its tier and preset. */
export async function orActive(written = '@'): Promise<{ selector: string; preset?: string }> {
  if (!/^@[\w-]*$/.test(written)) return { selector: written };
  const { readLastChoice } = await import('@agentworkforce/workload-router/last-choice');
  const active = readLastChoice(findLocations(process.cwd(), process.env));
  if (!active) {
    throw new WorkforceError('usage', 'no persona is named, and none is active', {
      hint: 'Name one, or make one active with: agentworkforce switch <persona>',
    });
  }
  const tier = written.slice(1) || active.tier;
  return { selector: tier ? `${active.persona}@${tier}` : active.persona, preset: active.preset };
}

/** Adds the handoff that waits for this persona to the launch, and removes it as the harness starts. */
export async function withHandoff<T extends LaunchOptions>(selector: string, options: T): Promise<T> {
  // A launch with no handoff about loads none of its code.
  const folder = join(findLocations(process.cwd(), process.env).home, 'handoffs');
  if (fileSelector(selector) || !existsSync(folder) || readdirSync(folder).length === 0) return options;
  const { getPendingHandoff: waitingHandoff } = await import('@agentworkforce/presence/switch/switch');
  const handoff = waitingHandoff(selector, {
    ...options,
    onEvent: (event) => event.type === 'warning' && printDiagnostics([event.diagnostic]),
  });
  if (!handoff) return options;
  const onEvent: LaunchOptions['onEvent'] = (event) => {
    if (event.type === 'starting') handoff.remove();
    options.onEvent?.(event);
  };
  return { ...options, briefing: handoff.text, onEvent };
}
