import { isatty } from 'node:tty';
import type { LaunchEvent, LaunchOptions, LaunchResult } from '@agentworkforce/session';
import { printDiagnostics, say, warn } from '../output.js';
import { formatSettlement } from '../settlement.js';
import { formatPersonaChanges } from '../soul/persona-changes.js';
import { askConsent, canAsk } from './consent-prompt.js';
import { announce } from './print-plan.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Runs a launch for the person at the terminal: consent, progress, signals and the exit summary. */
export async function attend(
  start: (options: LaunchOptions) => Promise<LaunchResult>,
  { trust, interactive }: { trust?: boolean; interactive: boolean },
): Promise<LaunchResult> {
  const stop = new AbortController();
  let harnessHasTerminal = false;
  // The handlers stay until exit, so that a second signal cannot cut the settling short.
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      // The terminal sends Ctrl+C and Ctrl+\ to the harness as well, which decides what they mean.
      if (!harnessHasTerminal || signal === 'SIGTERM' || signal === 'SIGHUP') stop.abort(signal);
    });
  }
  const showProgress = progressLine();
  const onEvent = (event: LaunchEvent): void => {
    showProgress(event.type === 'progress' ? event : undefined);
    if (event.type === 'recovered')
      say(
        `Recovered a session that was cut short.\n${formatSettlement({ ...event.settlement, personaChanges: event.personaChanges })}`,
      );
    if (event.type === 'fetching') say(`Fetching ${event.sources.join(', ')}`);
    if (event.type === 'media') say(`Saved ${event.path}`);
    if (event.type === 'awaiting-media') {
      harnessHasTerminal = false;
      say(`Waiting for media that are still being made (${event.count}). Ctrl+C gives them up.`);
    }
    if (event.type === 'warning') printDiagnostics([event.diagnostic]);
    if (event.type !== 'starting') return;
    announce(event.plan);
    harnessHasTerminal = interactive && isatty(0);
    if (interactive && !harnessHasTerminal)
      warn('stdin is not a terminal, which the harness may need; in a script, use "agentworkforce run"');
  };
  const result = await start({
    signal: stop.signal,
    onEvent,
    trust: trust || (canAsk() && ((consent) => askConsent(consent, stop.signal))),
  });
  for (const message of result.warnings ?? []) warn(message);
  if (result.error) printDiagnostics([{ severity: 'error', message: result.error }]);
  const { settlement, personaChanges } = result;
  if (settlement) say(formatSettlement({ ...settlement, personaChanges }));
  else for (const line of formatPersonaChanges(personaChanges)) say(line);
  for (const rule of result.approvals ?? [])
    say(`  remembered ${rule}; \`agentworkforce approvals\` lists and revokes approvals`);
  // The harness has just named its own way to resume, which has neither the persona nor the sandbox.
  if (interactive && result.settlement && result.conversationId)
    say(`  resume as this persona with \`agentworkforce sessions resume ${result.sessionId}\``);
  return result;
}

/** On a terminal, one line that is redrawn, and erased when called with nothing. */
function progressLine(): (progress?: { done: number; total: number }) => void {
  let shown = false;
  return (progress) => {
    if (!isatty(2)) {
      if (progress && !shown) say(`Copying ${progress.total} files into the sandbox`);
    } else if (progress || shown) {
      process.stderr.write(
        `\r\x1b[K${progress ? `Copying into the sandbox: ${progress.done} of ${progress.total} files` : ''}`,
      );
    }
    shown = progress !== undefined;
  };
}
