import {
  explain,
  fileSelector,
  loadCatalog,
  type Origin,
  PERSONA_TIERS,
  resolveSelector,
  withCredentialsMasked,
} from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { dump } from 'js-yaml';
import { print, printable, printDiagnostics, printJson, shortPath } from '../output.js';
import { addRoutingFlags, type RoutingFlags, routingOptions } from '../routing-flags.js';

interface Flags extends RoutingFlags {
  all?: boolean;
  explain?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<persona>', 'an id, an intent or ./an/agent/file, with @best, @best-value or @minimum')
    .option('--all', 'show every tier, not only the one that a launch would use')
    .option('--explain', 'name the file behind each value')
    .option('--json', 'print JSON');
  addRoutingFlags(command).action(show);
}

async function show(written: string, flags: Flags): Promise<void> {
  const { catalog, selector } = fileSelector(written)
    ? await (await import('@agentworkforce/session')).selectIn(loadCatalog(), written)
    : { catalog: loadCatalog(), selector: written };
  const resolution = resolveSelector(catalog, selector, routingOptions(flags));
  const { persona, selection, source, chain } = resolution;
  const tiers = flags.all ? PERSONA_TIERS : [selection.tier];
  const masked = withCredentialsMasked(persona);
  const spec = { ...masked, tiers: Object.fromEntries(tiers.map((tier) => [tier, masked.tiers[tier]])) };
  const origins = flags.explain
    ? [
        ...explain(resolution, tiers),
        ...(await import('../inherited-origins.js')).listInheritedOrigins(catalog, selection),
      ]
    : undefined;

  printDiagnostics(chain.flatMap((link) => link.problems));
  if (flags.json) return void printJson({ source, spec, origins });
  const heading = [
    `# ${persona.id}@${selection.tier} (${selection.rationale})`,
    ...chain
      .toReversed()
      .map((link, index) => `# ${index ? 'extends' : 'from'} ${link.source}: ${shortPath(link.path)}`),
  ];
  print(printable([...heading, origins ? formatOrigins(origins) : dump(spec, { noRefs: true })].join('\n')));
}

const MAX_SETTING_WIDTH = 80;

function formatOrigins(origins: Origin[]): string {
  const settings = origins.map(({ field, value }) => {
    const text = JSON.stringify(value);
    const isTruncated = text.length > 48 && !field.startsWith('permissions.');
    return `${field}: ${isTruncated ? `${text.slice(0, 46)}…"` : text}`;
  });
  const width = Math.min(MAX_SETTING_WIDTH, Math.max(...settings.map((setting) => setting.length)));
  return origins
    .map(({ from }, index) => `${settings[index]?.padEnd(width)}  # ${from.map(shortPath).join(' + ')}`)
    .join('\n');
}
