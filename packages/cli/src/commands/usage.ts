import { GROUPINGS, getLedgerPath, summarizeUsage, type UsageSummary, type UsageTotals } from '@agentworkforce/ledger';
import { findLocations, formatUsd, readConfig } from '@agentworkforce/workload-router';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { count, print, printable, printDiagnostics, printJson, say, warn } from '../output.js';
import { printTable } from '../table.js';

interface UsageFlags {
  by: (typeof GROUPINGS)[number];
  since?: Date;
  json?: boolean;
  csv?: boolean;
}

const TOKEN_FIELDS = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens'] as const;
const HOURS_PER_UNIT = { h: 1, d: 24, w: 168 };

export function define(command: Command): void {
  command
    .addOption(new Option('--by <what>', 'group rows by this field').choices(GROUPINGS).default('persona'))
    .option('--since <when>', 'a date such as 2027-01-31, a time in ISO 8601, or an age: 12h, 7d, 4w', parseSince)
    .option('--json', 'print JSON')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .action(printUsage);
}

async function printUsage({ by, since, json, csv }: UsageFlags): Promise<void> {
  const locations = findLocations(process.cwd(), process.env);
  const config = readConfig(locations);
  const summary = summarizeUsage(locations.home, { by, since, prices: config.prices });
  const { rows, total, unpricedModels, damagedLines } = summary;
  printDiagnostics(config.warnings);
  if (damagedLines > 0) warn(`skipped ${count(damagedLines, 'corrupt line')} in ${getLedgerPath(locations.home)}`);
  if (unpricedModels.length > 0) warn(`no price for ${unpricedModels.join(', ')}: set "prices" in ${config.path}`);
  if (json) return printJson({ by, since: since ?? null, ...summary });
  if (csv) return print(await formatCsv(by, summary));
  if (rows.length === 0) return say(`No launches recorded${since ? ' in that period' : ''}.`);
  printTable(
    [by.toUpperCase(), 'LAUNCHES', 'INPUT', 'OUTPUT', 'CACHE READ', 'CACHE WRITE', 'TIME', 'COST'],
    [...rows, { key: '(total)', ...total }].map((row) => [
      row.key,
      formatThousands(row.launches),
      ...TOKEN_FIELDS.map((kind) => (row.usage ? formatThousands(row.usage[kind]) : '?')),
      formatDuration(row.durationMs),
      formatCost(row),
    ]),
  );
  if (total.costEstimated) say('~ marks a cost that includes estimates.');
}

/** Unknown values are empty cells. Prefixes `'` to names that a spreadsheet would parse as a formula or number. */
async function formatCsv(by: string, { rows }: UsageSummary): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const escapeNumericKey = (key: string): string => (by !== 'day' && /^[\d\s.]/.test(key) ? `'${key}` : key);
  const records = rows.map(({ key, usage, ...row }) => ({ ...row, ...usage, [by]: escapeNumericKey(printable(key)) }));
  const columns = [by, 'launches', ...TOKEN_FIELDS, 'durationMs', 'costUsd', 'costEstimated', 'unknownCosts'];
  return stringify(records, { header: true, columns, escape_formulas: true, cast: { boolean: String } });
}

function formatCost({ costUsd, costEstimated, unknownCosts }: UsageTotals): string {
  if (costUsd === null) return 'unknown';
  return `${costEstimated ? '~' : ''}${formatUsd(costUsd)}${unknownCosts > 0 ? ` + ${unknownCosts} unknown` : ''}`;
}

function formatDuration(ms: number): string {
  if (ms < 90_000) return `${(ms / 1000).toFixed(0)} s`;
  return ms < 5_400_000 ? `${(ms / 60_000).toFixed(0)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

function formatThousands(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ',');
}

function parseSince(text: string): Date {
  const [, number, unit] = /^(\d{1,4})([hdw])$/.exec(text) ?? [];
  if (unit)
    return new Date(Date.now() - Number(number) * HOURS_PER_UNIT[unit as keyof typeof HOURS_PER_UNIT] * 3_600_000);
  const [, day = '', time = 'T00:00'] = /^(\d{4}-\d\d-\d\d)(T.+)?$/.exec(text) ?? [];
  const start = new Date(day + time);
  // `Date` rolls an out-of-range day over into the next month, so check that `day` round-trips.
  if (!day || Number.isNaN(start.getTime()) || !new Date(day).toISOString().startsWith(day)) {
    throw new InvalidArgumentError('Expected a date such as 2027-01-31, a time in ISO 8601, or an age such as 7d.');
  }
  return start;
}
