import { appendAccountEntry } from '@agentworkforce/ledger';
import { formatUsd, readAccount, type Vitality, vitalityOf, WorkforceError } from '@agentworkforce/workload-router';
import { type Command, InvalidArgumentError } from 'commander';
import { print, printJson } from '../output.js';
import { formatAmount, formatBalance, formatTime, loadAccountStatus } from '../spend/account.js';
import { printTable } from '../table.js';

const MAX_ENTRIES_SHOWN = 20;
const MAX_NOTE_LENGTH = 500;
const ENTRY_COMMANDS = [
  ['deposit', 'deposit', 'add funds to a persona account'],
  ['income', 'income', 'record income for a persona'],
  ['withdraw', 'withdrawal', 'withdraw funds, or correct a deposit'],
] as const;

export function define(command: Command): void {
  for (const [name, type, description] of ENTRY_COMMANDS) {
    command
      .command(name)
      .description(description)
      .argument('<persona>')
      .argument('<usd>', 'an amount in US dollars, such as 12.50', parseAmount)
      .option('--note <text>', 'a description of the entry', parseNote)
      .option('--json', 'print JSON')
      .action((selector: string, usd: number, flags: { note?: string; json?: boolean }) => {
        const { path, resolution, vitality: before } = loadAccountStatus(selector);
        if (type === 'withdrawal') validateWithdrawal(resolution.persona.id, usd, before);
        appendAccountEntry(path, { type, usd, note: flags.note });
        const vitality = vitalityOf(readAccount(path).entries);
        if (flags.json) printJson({ persona: resolution.persona.id, ...vitality });
        else print(formatAccountSummary(resolution.persona.id, vitality));
      });
  }
  command
    .command('show')
    .description('show the balance and the latest entries')
    .argument('<persona>')
    .option('--json', 'print JSON, with every entry')
    .action(showAccount);
}

function showAccount(selector: string, { json }: { json?: boolean }): void {
  const { resolution, path, vitality, entries } = loadAccountStatus(selector);
  if (json) return void printJson({ persona: resolution.persona.id, path, ...vitality, entries });
  print(formatAccountSummary(resolution.persona.id, vitality));
  if (entries.length === 0) return;
  printTable(
    ['TIME (UTC)', 'TYPE', 'AMOUNT', 'NOTE'],
    entries
      .slice(-MAX_ENTRIES_SHOWN)
      .map((entry) => [
        formatTime(entry.at),
        entry.type,
        formatAmount(entry),
        String(entry.note ?? entry.sessionId ?? ''),
      ]),
  );
}

/** A withdrawal may overdraw the account to correct a spent deposit, but may not exceed the net credits. */
function validateWithdrawal(id: string, usd: number, { totals }: Vitality): void {
  const netCreditsUsd = Math.max(0, totals.depositsUsd + totals.incomeUsd - totals.withdrawalsUsd);
  if (usd <= netCreditsUsd + 1e-9) return;
  throw new WorkforceError(
    'usage',
    `cannot withdraw ${formatUsd(usd)}: net deposits and income of "${id}" are only ${formatUsd(netCreditsUsd)}`,
    {
      hint: `See its entries with: agentworkforce economy show ${id}`,
    },
  );
}

function formatAccountSummary(id: string, vitality: Vitality): string {
  const { tier, runwayDays, unknownCosts } = vitality;
  const unknown = unknownCosts > 0 ? ` less ${unknownCosts} unknown` : '';
  const runway = runwayDays === null ? '' : `, runway ${runwayDays.toFixed(1)} days`;
  return `${id}: balance ${formatBalance(vitality)}${unknown}${runway}, ${tier}`;
}

function parseAmount(text: string): number {
  if (!/^\$?(\d{1,9}(\.\d{1,9})?|\.\d{1,9})$/.test(text) || !/[1-9]/.test(text)) {
    throw new InvalidArgumentError('Expected US dollars above 0 and below a billion, such as 12.50.');
  }
  return Number(text.replace('$', ''));
}

function parseNote(text: string): string {
  if (text.length > MAX_NOTE_LENGTH) throw new InvalidArgumentError(`Expected ${MAX_NOTE_LENGTH} characters at most.`);
  return text;
}
