import { refine } from '@agentworkforce/presence';
import { revertGuide } from '@agentworkforce/soul';
import { readTextFile, WorkforceError } from '@agentworkforce/workload-router';
import { type Command, Option } from 'commander';
import { print, printable, printJson, say } from '../output.js';
import { findSoul } from '../soul/operands.js';
import { addRunFlags, buildRunOptions, type RunFlags } from '../soul/run-flags.js';

interface Flags extends RunFlags {
  apply?: boolean;
  from?: string;
  force?: boolean;
  revert?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<persona>')
    .option('--apply', 'apply the pending proposal, or else a new one')
    .option('--from <file>', 'propose this Markdown file instead of running a model')
    .option('--force', 'propose even with too few new events')
    .addOption(new Option('--revert', 'revert the latest refinement').conflicts(['apply', 'from', 'force']));
  addRunFlags(command).action((selector: string, flags: Flags) =>
    (flags.revert ? revertRefinement : proposeRefinement)(selector, flags),
  );
}

async function proposeRefinement(selector: string, flags: Flags): Promise<void> {
  const { apply, force, from } = flags;
  const refinement = await refine(selector, {
    ...buildRunOptions(flags),
    apply,
    force,
    guide: from && readGuide(from),
  });
  if (flags.json) return void printJson(refinement);
  if (!refinement.diff) return say('The proposal equals the current guide, so there is nothing to apply.');
  print(printable(refinement.diff));
  say(refinement.applied ? 'Applied.' : `Apply it with: agentworkforce refine ${selector} --apply`);
}

async function revertRefinement(selector: string, { json }: Flags): Promise<void> {
  await revertGuide(findSoul(selector));
  if (json) printJson({ reverted: true });
  else say('Reverted the latest refinement.');
}

function readGuide(path: string): string {
  try {
    return readTextFile(path);
  } catch (cause) {
    throw new WorkforceError('unreadable-file', `cannot read ${path}: ${(cause as Error).message}`, { cause });
  }
}
