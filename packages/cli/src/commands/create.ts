import { editConfig, loadCatalog, shellLine, validateFiles } from '@agentworkforce/workload-router';
import { type Command, Option } from 'commander';
import type { Exit } from '../command.js';
import { rejectInaccessibleParents } from '../creating/parents.js';
import { saveStarter } from '../creating/starter.js';
import { resolveSaveTarget, type SaveTarget } from '../creating/target.js';
import { addLaunchFlags, type LaunchFlags, splitOperands } from '../launching/flags.js';
import { print, printable, printDiagnostics, printJson, say, shortPath } from '../output.js';

interface Flags extends LaunchFlags {
  extends?: string[];
  saveInDirectory?: string;
  saveDefault?: boolean;
  user?: boolean;
}

const STARTER_FLAGS = ['extends', 'save-in-directory', 'user', 'save-default', 'json'];

export function define(command: Command, exit: Exit): void {
  command
    .usage('[options] [id] [-- harness arguments]')
    .argument('[id]', 'write a starter with this id instead of launching an agent')
    .allowExcessArguments()
    .option('--extends <persona>', "the starter's parent (repeatable)", (id, all: string[] = []) => [...all, id])
    .option('--save-in-directory <target>', 'cwd (the project), user, dir:n, library or a path')
    .addOption(new Option('--user', 'the same as --save-in-directory user').conflicts('saveInDirectory'))
    .option('--save-default', 'save the --save-in-directory target as the default');
  addLaunchFlags(command)
    .option('--json', 'print the saved files, or the plan, as JSON')
    .action(async () => exit(await runCreate(command)));
}

async function runCreate(command: Command): Promise<number> {
  const {
    extends: parents = [],
    user,
    saveInDirectory = user ? 'user' : undefined,
    saveDefault,
    ...flags
  } = command.opts<Flags>();
  const { own, harnessArgs } = splitOperands(command, 1);
  const [id] = own;
  if (id === undefined && parents.length > 0) command.error("error: --extends requires the new persona's id");
  if (id !== undefined) rejectLaunchFlags(command, harnessArgs);
  if (saveDefault && !saveInDirectory) command.error('error: --save-default requires --save-in-directory');

  const catalog = loadCatalog();
  const target = resolveSaveTarget(catalog, saveInDirectory);
  await rejectInaccessibleParents(catalog, target, parents);
  const starter = id === undefined ? undefined : await saveStarter(catalog, target, id, parents);
  if (saveDefault && !flags.dryRun) editConfig(catalog.config, ['defaultCreateTarget'], target.name);
  if (starter) return reportSavedFiles([starter], target, flags);

  const { planMaker, runMaker } = await import('../creating/maker.js');
  if (flags.dryRun) return planMaker(catalog, target, flags, harnessArgs);
  const { files, exitCode } = await runMaker(catalog, target, flags, harnessArgs);
  const validationExitCode = reportSavedFiles(files, target, flags);
  return exitCode || validationExitCode;
}

function rejectLaunchFlags(command: Command, harnessArgs: string[]): void {
  const flag = command.options.find(
    (option) =>
      !STARTER_FLAGS.includes(option.name()) && command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  const launchArgument = flag?.long ?? harnessArgs[0];
  if (launchArgument)
    command.error(`error: ${launchArgument} applies only to a launch; omit the id to launch the agent`);
}

/** Validates the saved `files`, prints the next step, and returns the exit code. */
function reportSavedFiles(files: string[], target: SaveTarget, { json }: { json?: boolean }): number {
  const catalog = loadCatalog();
  const { problems } = validateFiles(catalog, files);
  const valid = problems.every((problem) => problem.severity !== 'error');
  const exitCode = valid ? 0 : 1;
  if (json) {
    printJson({ valid, files, problems });
    return exitCode;
  }
  printDiagnostics(problems);
  for (const file of files) print(printable(`Saved ${shortPath(file)}`));
  if (files.length === 0) {
    say(`No persona was saved in ${shortPath(target.dir)}`);
  } else if (!valid) {
    say(`Fix the errors, then run: ${shellLine(['agentworkforce', 'validate', ...files.map(shortPath)])}`);
  } else if (target.source === undefined) {
    say(`To launch it, first: ${shellLine(['agentworkforce', 'sources', 'add', shortPath(target.dir)])}`);
  } else {
    const entries = catalog.layers.flatMap((layer) => layer.entries).filter((entry) => files.includes(entry.path));
    for (const { ids } of entries) say(`Launch it with: agentworkforce agent ${ids[0]}`);
  }
  return exitCode;
}
