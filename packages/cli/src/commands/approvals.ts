import { type Approval, listApprovals, maskCommand, revokeApproval } from '@agentworkforce/session';
import { findLocations, WorkforceError } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { count, print, printJson } from '../output.js';
import { printTable } from '../table.js';

function maskApproval(approval: Approval): Approval {
  return { ...approval, rule: maskCommand(approval.rule) };
}

/** `rule` may be written as the list shows it. */
function matchesRule(approval: Approval, rule: string): boolean {
  return approval.rule === rule || maskCommand(approval.rule) === rule;
}

export function define(command: Command): void {
  command
    .command('list', { isDefault: true })
    .description("list this project's approvals")
    .argument('[persona]', 'the default is every persona')
    .option('--json', 'print JSON')
    .action((personaId: string | undefined, flags: { json?: boolean }) => {
      const approvals = listApprovals(findLocations(process.cwd(), process.env), personaId).map(maskApproval);
      if (flags.json) return printJson({ approvals });
      if (approvals.length === 0) return print('No approvals in this project.');
      const rows = approvals.map(({ personaId, rule, approvedAt }) => [personaId, approvedAt.slice(0, 10), rule]);
      printTable(['PERSONA', 'APPROVED', 'RULE'], rows);
    });
  command
    .command('revoke')
    .description('make a persona ask again')
    .argument('<persona>', "the persona's id")
    .argument('[rule...]', "the default is all of the persona's approvals in this project")
    .option('--json', 'print JSON')
    .action((personaId: string, rules: string[], flags: { json?: boolean }) => {
      const locations = findLocations(process.cwd(), process.env);
      const approvals = listApprovals(locations, personaId);
      const unknownRule = rules.find((rule) => !approvals.some((approval) => matchesRule(approval, rule)));
      if (unknownRule !== undefined) {
        throw new WorkforceError(
          'unknown-approval',
          `"${personaId}" has no approval for ${unknownRule} in this project`,
          {
            hint: 'List them with "agentworkforce approvals".',
          },
        );
      }
      const revoked = approvals.filter(
        (approval) => rules.length === 0 || rules.some((rule) => matchesRule(approval, rule)),
      );
      for (const approval of revoked) revokeApproval(locations, approval);
      if (flags.json) printJson({ revoked: revoked.map(maskApproval) });
      else print(`Revoked ${count(revoked.length, 'approval')}.`);
    });
}
