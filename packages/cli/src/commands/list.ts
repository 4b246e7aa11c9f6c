import {
  HARNESS_VALUES,
  type Harness,
  loadCatalog,
  maskText,
  PERSONA_TIERS,
  type PersonaTier,
  resolveAll,
  suspension,
} from '@agentworkforce/workload-router';
import { type Command, Option } from 'commander';
import { printDiagnostics, printJson, say } from '../output.js';
import { addRoutingFlags, type RoutingFlags, routingOptions } from '../routing-flags.js';
import { printTable } from '../table.js';

interface Flags extends RoutingFlags {
  all?: boolean;
  json?: boolean;
  filterRating?: PersonaTier;
  filterHarness?: Harness;
  filterTag?: string;
  displayDescription: boolean;
}

export function define(command: Command): void {
  command
    .option('--all', 'one row for each tier, not only the one that a launch would use')
    .addOption(new Option('--filter-rating <tier>', "show each persona's row for this tier").choices(PERSONA_TIERS))
    .addOption(new Option('--filter-harness <name>', 'only rows on this harness').choices(HARNESS_VALUES))
    .option('--filter-tag <tag>', 'only personas with this tag')
    .option('--no-display-description', 'leave the descriptions out of the table')
    .option('--json', 'print JSON');
  addRoutingFlags(command).action(list);
}

async function list(flags: Flags): Promise<void> {
  const catalog = loadCatalog({ keepParsed: true });
  const { resolutions, problems } = resolveAll(catalog, routingOptions(flags));
  const tiers = flags.filterRating ? [flags.filterRating] : flags.all && PERSONA_TIERS;
  const personas = resolutions
    .flatMap(({ persona, selection, source, vitality }) =>
      (tiers || [selection.tier]).map((rating) => {
        const { id, intent, tags, description, defaultTier } = persona;
        const { harness, model } = persona.tiers[rating];
        return {
          persona: id,
          source,
          harness,
          model,
          intent,
          tags,
          description: maskText(description),
          rating,
          defaultTier,
          vitality: vitality?.tier,
        };
      }),
    )
    .filter(
      (row) =>
        (!flags.filterHarness || row.harness === flags.filterHarness) &&
        (!flags.filterTag || row.tags.includes(flags.filterTag)),
    );

  const suspended = resolutions.flatMap((resolution) => suspension(resolution)?.diagnostics ?? []);
  printDiagnostics([...problems, ...suspended].map((problem) => ({ ...problem, severity: 'warning' })));
  if (flags.json) return void printJson({ personas });
  const columns = [
    'persona',
    'source',
    'harness',
    'model',
    'rating',
    ...(flags.displayDescription ? (['description'] as const) : []),
  ] as const;
  printTable(
    columns.map((column) => column.toUpperCase()),
    personas.map((row) => columns.map((column) => row[column])),
  );
  if (!process.stdout.isTTY) return;
  const active = (await import('@agentworkforce/workload-router/last-choice')).readLastChoice(catalog.locations);
  if (personas.some(({ persona }) => persona === active?.persona)) say(`Active: ${active?.persona}`);
}
