import { HARNESS_VALUES, PERSONA_TIERS } from '@agentworkforce/workload-router';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Exit } from '../command.js';
import { addRoutingFlags } from '../routing-flags.js';

const SOURCES_HELP = 'results files, directories or suites (default: all results of this project)';

export function define(command: Command, exit: Exit): void {
  const run = command
    .command('run')
    .description('run personas × tiers × repeats on a suite, resuming from earlier results')
    .argument('<suite>', 'a YAML or JSON file')
    .option('--persona <ids>', "override the suite's personas", parseList)
    .option('--tier <tiers>', `one or more of ${PERSONA_TIERS.join(', ')}`, parseList)
    .option('--case <ids>', 'only these cases', parseList)
    .option('--repeats <n>', 'number of runs per case', Number)
    .option('--jobs <n>', 'maximum concurrent trials (default: 4)', Number)
    .option('--budget <usd>', 'maximum total cost, including earlier runs of these trials', Number)
    .option('--shard <i/n>', 'run shard i of n', parseShard)
    .option('--out <file>', 'write the results to this .jsonl file')
    .option('--fresh', 'rename earlier results to .old and start over')
    .option('--trust', "consent to a project's personas for this run only")
    .option('--no-guard', 'run without the mount namespace; an agent can then access the checks and the project');
  addOutputFlags(addRoutingFlags(run)).action(async (suite, flags) =>
    exit(await (await import('../evals/run-command.js')).runEvalCommand(suite, flags)),
  );

  addOutputFlags(command.command('report'))
    .description('show pass rates, cost and time, merging shards')
    .argument('[results...]', SOURCES_HELP)
    .action(async (sources, flags) => (await import('../evals/report-command.js')).runReportCommand(sources, flags));

  command
    .command('recommend')
    .description('route each intent to the cheapest tier that meets the minimum pass rate')
    .argument('[results...]', SOURCES_HELP)
    .option('--bar <rate>', 'minimum pass rate for the lower bound of the 95% interval (default: 0.8)', Number)
    .addOption(new Option('--harness <name>', 'use the results of this harness').choices(HARNESS_VALUES))
    .option('--dry-run', 'write nothing')
    .option('--json', 'print JSON')
    .action(async (sources, flags) =>
      (await import('../evals/recommend-command.js')).runRecommendCommand(sources, flags),
    );
}

function addOutputFlags(command: Command): Command {
  return command
    .option('--html <file>', 'also write the report as a single HTML page', parseFileName)
    .option('--junit <file>', 'also write the report as JUnit XML', parseFileName)
    .option('--json', 'print JSON');
}

function parseFileName(text: string): string {
  if (text === '-' || text === '') throw new InvalidArgumentError('Expected a file name.');
  return text;
}

function parseList(text: string, previous: string[] = []): string[] {
  return [...previous, ...text.split(',').map((item) => item.trim())];
}

function parseShard(text: string): { index: number; count: number } {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!count) throw new InvalidArgumentError('Expected i/n, such as 1/4.');
  return { index: Number(index), count: Number(count) };
}
