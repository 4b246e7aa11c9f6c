import {
  type Consent,
  consentFor,
  loadSelectedProjectConfig,
  rememberConsent,
  revokeConsent,
  selectIn,
} from '@agentworkforce/session';
import { loadCatalog, resolveAll, resolveSelector } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { describeConsent } from '../launching/consent-prompt.js';
import { print, printable, printDiagnostics, printJson } from '../output.js';

interface Flags {
  revoke?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[persona...]', "the default is all of the project's personas")
    .option('--dry-run', 'show what they would run, and change nothing')
    .option('--revoke', 'take the consent back')
    .option('--json', 'print JSON')
    .action(trust);
}

async function trust(selectors: string[], flags: Flags): Promise<void> {
  const catalog = loadCatalog();
  const { home, projectRoot } = catalog.locations;
  const selected = await Promise.all(selectors.map((selector) => selectIn(catalog, selector)));
  const { resolutions, problems } = selectors.length
    ? { resolutions: selected.map((each) => resolveSelector(each.catalog, each.selector)), problems: [] }
    : resolveAll(catalog);
  printDiagnostics(problems.map((problem) => ({ ...problem, severity: 'warning' })));

  const needed = new Map<string, Consent>();
  for (const resolution of resolutions) {
    const personaId = resolution.persona.id;
    if (flags.revoke && !flags.dryRun) {
      revokeConsent(home, { personaId, projectRoot });
      revokeConsent(home, { kind: 'projectConfig', personaId, projectRoot });
    }
    const project = await loadSelectedProjectConfig(catalog, resolution.selection, process.env);
    // Personas that load the same configuration share one consent.
    for (const consent of [consentFor(resolution, catalog.locations), project?.consent])
      if (consent) needed.set(`${consent.kind ?? personaId} ${consent.hash}`, consent);
  }
  const consents = [...needed.values()].map((consent) => {
    if (flags.revoke || flags.dryRun) return consent;
    rememberConsent(home, consent);
    return { ...consent, given: true };
  });

  if (flags.json) return void printJson({ consents });
  const reports = consents.map(
    (consent) => `${describeConsent(consent)}\n${consent.given ? 'Trusted until this changes.' : 'Not trusted.'}`,
  );
  print(printable(reports.join('\n\n') || 'Nothing here needs consent.'));
}
