import { buildDriftReport, type ConversationReport, getDriftLogPaths } from '@agentworkforce/soul';
import type { Command } from 'commander';
import { count, print, printable, printJson, say } from '../output.js';
import { findSoul, parsePositiveInteger } from '../soul/operands.js';

const MAX_PRINTED_FINDINGS = 10;

export function define(command: Command): void {
  command
    .argument('<persona>')
    .option('--limit <n>', 'maximum number of conversations, newest first', parsePositiveInteger, 10)
    .option('--json', 'print JSON, with every finding')
    .action(report);
}

function report(selector: string, { limit, json }: { limit: number; json?: boolean }): void {
  const persona = findSoul(selector);
  const enabled = persona.drift?.enabled ?? false;
  const conversations = buildDriftReport(persona).slice(0, limit);
  if (json) return void printJson({ enabled, logs: getDriftLogPaths(persona), conversations });
  if (!enabled) say(`Drift detection is disabled for "${persona.id}". Set drift.enabled to true to enable it.`);
  print(
    printable(
      conversations.map(formatConversation).join('\n\n') || 'SyncScore: not measured. No reply has been scored.',
    ),
  );
}

function formatConversation(report: ConversationReport): string {
  const { conversation, lastAt, syncScore, replies, measured, reinjections, reinjectionDue, observations } = report;
  const omittedCount = observations.length - MAX_PRINTED_FINDINGS;
  return [
    `${conversation} (${lastAt})`,
    `  SyncScore: ${syncScore?.toFixed(2) ?? 'not measured'}`,
    `  Replies: ${replies}, of which ${measured} measured; ${count(reinjections, 're-injection')}${reinjectionDue ? ', and one is due' : ''}`,
    ...(omittedCount > 0 ? [`  (${count(omittedCount, 'earlier finding')})`] : []),
    ...observations
      .slice(-MAX_PRINTED_FINDINGS)
      .map(({ turn, expected, evidence }) => `  Reply ${turn} must ${expected}: ${evidence}`),
  ].join('\n');
}
