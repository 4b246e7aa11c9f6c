import { listSkills, pruneSkills, type SkillUpdateOptions, updateSkills } from '@agentworkforce/packs';
import { didYouMean, maskData, WorkforceError } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { count, printDiagnostics, printJson, say } from '../output.js';
import { formatRevision, printLines } from '../packs/report.js';
import { printTable } from '../table.js';

interface Flags extends SkillUpdateOptions {
  json?: boolean;
}

const SELECTOR_HELP = "a skill's id or source, or a persona's id; the default is every remote skill";

export function define(command: Command, exit: Exit): void {
  command
    .command('list', { isDefault: true })
    .description('list the skills of the available personas')
    .option('--json', 'print JSON')
    .allowExcessArguments()
    .action((flags: Flags, { args: [operand] }: Command) => {
      if (operand === undefined) return runList(flags);
      // As the default command, `list` also receives unknown subcommand names.
      const names = command.commands.map((subcommand) => subcommand.name());
      const isExplicitList = command.args[0] === 'list';
      throw new WorkforceError(
        'usage',
        isExplicitList ? 'skills list takes no argument' : `unknown command "skills ${operand}"`,
        {
          hint: (!isExplicitList && didYouMean(operand, names)) || 'See: agentworkforce skills --help',
        },
      );
    });
  command
    .command('fetch')
    .description('download skills to the cache, and lock any unlocked ones')
    .argument('[skill...]', SELECTOR_HELP)
    .option('--frozen', 'fail if a skill is not in the lockfile')
    .option('--json', 'print JSON')
    .action(async (selectors: string[], flags: Flags) =>
      exit(await runUpdate(selectors, { ...flags, keepLocked: true })),
    );
  command
    .command('update')
    .description('lock skills at their newest version')
    .argument('[skill...]', SELECTOR_HELP)
    .option('--check', 'list outdated skills without changing the lockfile; exit 1 if there are any')
    .option('--json', 'print JSON')
    .action(async (selectors: string[], flags: Flags) => exit(await runUpdate(selectors, flags)));
  command
    .command('prune')
    .description('remove unused lockfile entries and cached skills')
    .option('--json', 'print JSON')
    .action(runPrune);
}

function runList({ json }: Flags): void {
  const skills = maskData(listSkills());
  if (json) return void printJson({ skills });
  if (skills.length === 0) return void say('No persona here has skills.');
  printTable(
    ['SKILL', 'STATUS', 'LOCKED AT', 'PERSONAS', 'SOURCE'],
    skills.map((skill) => [
      skill.id,
      skill.status,
      formatRevision(skill) || '-',
      skill.personas.join(','),
      skill.source,
    ]),
  );
}

async function runUpdate(selectors: string[], { json, ...options }: Flags): Promise<number> {
  const result = await updateSkills(selectors, options);
  const { skills, problems } = result;
  if (json) {
    printJson(result);
  } else {
    const lines = skills.map(({ id, from, to, outdated }) => {
      if (!outdated) return `${id} is ${options.keepLocked ? 'cached' : 'up to date'}: ${formatRevision(to)}`;
      const change = `${from ? formatRevision(from) : 'not locked'} → ${formatRevision(to)}`;
      return `${id} is ${options.check ? 'outdated' : 'locked'}: ${change}`;
    });
    printLines(lines.length + problems.length > 0 ? lines : ['No persona here has remote skills.']);
    printDiagnostics(problems);
  }
  return problems.length > 0 || (options.check && skills.some(({ outdated }) => outdated)) ? 1 : 0;
}

async function runPrune({ json }: Flags): Promise<void> {
  const result = await pruneSkills();
  if (json) return printJson(result);
  const { unlocked, removed } = result;
  printLines([
    ...unlocked.map((source) => `Unlocked ${source}`),
    `Removed ${count(removed.length, 'skill')} from the cache`,
  ]);
}
