import type { LaunchOptions } from '@agentworkforce/session';
import { WorkforceError } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { addRoutingFlags, type RoutingFlags } from '../routing-flags.js';

export interface LaunchFlags extends RoutingFlags {
  input?: string[];
  preset?: string;
  allow?: string[];
  deny?: string[];
  dryRun?: boolean;
  json?: boolean;
  strict?: boolean;
  frozen?: boolean;
  trust?: boolean;
  review?: boolean;
  guard: boolean;
  installInRepo?: boolean;
  launchMetadata: boolean;
}

/** The flags that every launching command has. */
export function addLaunchFlags(command: Command): Command {
  return addArgumentFlags(addRoutingFlags(command))
    .option('--allow <rule>', 'add to permissions.allow for this launch (repeatable)', collectValues)
    .option('--deny <rule>', 'add to permissions.deny for this launch (repeatable)', collectValues)
    .option('--review', 'hold all changes until "sessions apply"')
    .option('--dry-run', 'print the plan and start nothing')
    .option('--strict', 'fail if any field would have no effect on the harness')
    .option('--frozen', 'fail if a remote skill is not in the lock')
    .option('--trust', "consent to a project's persona for this launch only")
    .option('--install-in-repo', 'work in the project itself, with no sandbox')
    .option('--no-guard', "leave the sandbox's guard off")
    .option('--no-launch-metadata', 'keep this launch out of the ledger');
}

export function addArgumentFlags(command: Command): Command {
  return command
    .option('--input <NAME=value>', "set one of the persona's inputs (repeatable)", collectValues)
    .option('--preset <name>', "use one of the persona's argument presets");
}

function collectValues(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function launchOptions(flags: LaunchFlags): LaunchOptions {
  const { input = [], dryRun, json: _, ...options } = flags;
  return { ...options, keepParsed: !dryRun, inputs: Object.fromEntries(input.map(inputPair)) };
}

/** Splits a command's operands at `--`, which commander drops, into our own and the harness's. */
export function splitOperands(command: Command, most: number): { own: string[]; harnessArgs: string[] } {
  const dashes = process.argv.indexOf('--', 2);
  const harnessArgs = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  const own = command.args.slice(0, command.args.length - harnessArgs.length);
  if (own.length > most) {
    throw new WorkforceError('usage', `unexpected argument "${own[most]}"`, {
      hint: "Put the prompt in quotes, and the harness's own arguments after --.",
    });
  }
  return { own, harnessArgs };
}

export function inputPair(pair: string): [string, string] {
  const equals = pair.indexOf('=');
  // The text is not shown: it may be a secret given without its name.
  if (equals < 1) throw new WorkforceError('usage', '--input takes NAME=value');
  return [pair.slice(0, equals), pair.slice(equals + 1)];
}
