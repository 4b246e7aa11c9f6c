import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type EvalReport, formatPassRate, readReport } from '@agentworkforce/evals';
import { printJson, say, warn } from '../output.js';
import { renderEvalPage } from '../pages/eval-page.js';
import { printTable } from '../table.js';
import {
  formatCost,
  formatInterval,
  formatSeconds,
  formatTotalCost,
  listReportWarnings,
  listRowNotes,
} from './format.js';
import { renderJunit } from './junit.js';

export interface OutputFlags {
  html?: string;
  junit?: string;
  json?: boolean;
}

export function runReportCommand(sources: string[], flags: OutputFlags): void {
  outputReport(readReport(sources), flags);
}

/** `extraFields` are merged into the `--json` output. */
export function outputReport(report: EvalReport, flags: OutputFlags, extraFields: object = {}): void {
  for (const warning of listReportWarnings(report)) warn(warning);
  if (flags.json) printJson({ ...report, ...extraFields });
  else {
    printTable(
      ['PERSONA', 'TIER', 'MODEL', 'PASSED', 'RATE', '95% INTERVAL', 'COST/RUN', 'TIME', 'NOTES'],
      report.rows.map((row) => [
        row.persona,
        row.tier,
        row.model,
        `${row.passed}/${row.runs}`,
        row.quality ? formatPassRate(row.quality.rate) : '-',
        formatInterval(row),
        row.quality ? formatCost(row) : '-',
        formatSeconds(row.durationMs),
        listRowNotes(row).join(', '),
      ]),
    );
    say(`Spent: ${formatTotalCost(report)}`);
  }
  if (flags.html) writeReportFile(flags.html, renderEvalPage(report));
  if (flags.junit) writeReportFile(flags.junit, renderJunit(report));
}

function writeReportFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  say(`Wrote ${path}`);
}
