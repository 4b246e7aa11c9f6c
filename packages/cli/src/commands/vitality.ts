import type { Command } from 'commander';
import { print, printJson } from '../output.js';
import { addPageFlags, type PageFlags, savePage } from '../pages/save.js';
import { formatBalance, formatPercent, getRecommendations, loadAccountStatus } from '../spend/account.js';

export function define(command: Command): void {
  command
    .command('score')
    .description("print the health of a persona's account")
    .argument('<persona>')
    .option('--json', 'print JSON')
    .action(printScore);
  const page = command.command('report').description('write the vitality report as an HTML page').argument('<persona>');
  addPageFlags(page, '<id>-vitality.html').action(async (selector: string, flags: PageFlags) => {
    const { renderVitalityPage } = await import('../pages/vitality-page.js');
    const status = loadAccountStatus(selector);
    savePage(renderVitalityPage(status, new Date()), `${status.resolution.persona.id}-vitality.html`, flags);
  });
}

/** Prints OpenPersona's report format, followed by the balance. */
function printScore(selector: string, { json }: { json?: boolean }): void {
  const status = loadAccountStatus(selector);
  const { vitality, resolution } = status;
  const recommendations = Object.keys(getRecommendations(status));
  if (json) return void printJson({ persona: resolution.persona.id, ...vitality, prescriptions: recommendations });
  const lines = [
    'VITALITY_REPORT',
    `tier=${vitality.tier}  score=${formatPercent(vitality.score)}`,
    `diagnosis=${vitality.diagnosis}`,
    `prescriptions=${recommendations.join(',')}`,
    vitality.runwayDays !== null && `daysToDepletion=${vitality.runwayDays.toFixed(1)}`,
    vitality.totals.costUsd > 0 && 'dominantCost=inference',
    `trend=${vitality.trend}`,
    `balance=${formatBalance(vitality)}`,
    vitality.unknownCosts > 0 && `unknownCosts=${vitality.unknownCosts}`,
  ];
  print(lines.filter(Boolean).join('\n'));
}
