import { type SwitchOptions, switchPersona } from '@agentworkforce/presence/switch/switch';
import { findLocations, maskData } from '@agentworkforce/workload-router';
import { readLastChoice } from '@agentworkforce/workload-router/last-choice';
import type { Command } from 'commander';
import { askConsent, canAsk } from '../launching/consent-prompt.js';
import { print, printable, printDiagnostics, printJson, say, shortPath, warn } from '../output.js';

type Flags = Omit<SwitchOptions, 'trust'> & { trust?: boolean; json?: boolean };

export function define(command: Command): void {
  command
    .argument('[persona]', 'an id or an intent, with @best, @best-value or @minimum; without one, print the active one')
    .option('--preset <name>', "use one of the persona's argument presets")
    .option('--summary <text>', 'conversation summary to pass to the incoming persona')
    .option('--openclaw', "rewrite OpenClaw's SOUL.md, IDENTITY.md and openclaw.json too")
    .option('--no-openclaw', "do not rewrite OpenClaw's files, overriding the config")
    .option('--openclaw-agent <id>', 'the OpenClaw agent to update')
    .option('--trust', "consent to syncing a project's persona to OpenClaw for this command only")
    .option('--dry-run', 'print the changes without writing')
    .option('--json', 'print JSON')
    .action(async (selector: string | undefined, { json, trust, ...options }: Flags) => {
      if (selector === undefined && Object.keys(options).length > 0)
        command.error("error: missing required argument 'persona'");
      if (selector === undefined) return printActive(json);
      const result = await switchPersona(selector, {
        ...options,
        trust: trust || (canAsk() && ((consent) => askConsent(consent, new AbortController().signal))),
        onEvent: (event) => event.type === 'warning' && printDiagnostics([event.diagnostic]),
      });
      if (json) return printJson(maskData(result));
      const { persona, handoff, openclaw } = result;
      for (const { field, message } of openclaw?.notes ?? []) warn(`${field}: ${message}`);
      const lines = [
        ...(openclaw?.files ?? []).map((file) => `${options.dryRun ? 'Would write' : 'Wrote'} ${shortPath(file)}`),
        `${options.dryRun ? 'Would switch' : 'Switched'} to ${persona}${handoff ? `, with a handoff from ${result.previous}` : ''}`,
      ];
      print(printable(lines.join('\n')));
    });
}

function printActive(json?: boolean): void {
  const {
    persona = null,
    tier = null,
    preset = null,
  } = readLastChoice(findLocations(process.cwd(), process.env)) ?? {};
  if (json) printJson({ persona, tier, preset });
  else if (persona) print(printable(tier ? `${persona}@${tier}` : persona));
  else say('No persona is active. Choose one with: agentworkforce switch <persona>');
}
