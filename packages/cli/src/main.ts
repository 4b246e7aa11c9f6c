import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import type { DefineByName } from './command.js';
import { COMMAND_GROUPS } from './command-table.js';
import { printDiagnostics, printError } from './output.js';

const EXIT_CODES: Record<string, number> = { usage: 2, 'harness-not-found': 127 };

/** Runs one command line and returns its exit code. */
export async function main(args: string[]): Promise<number> {
  let exitCode = 0;
  const entries = new Map(Object.values(COMMAND_GROUPS).flatMap((group) => Object.entries(group)));
  const defineByName: DefineByName = async (name, command) => {
    (await entries.get(name)?.load())?.define(command, (code) => (exitCode = code), defineByName);
  };
  try {
    if (args.length === 0 && process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb')
      return await (await import('./picker/picker.js')).pickPersona(main);
    const program = createProgram();
    const wanted = program.commands.find((command) => command.name() === (args[0] === 'help' ? args[1] : args[0]));
    if (wanted) await defineByName(wanted.name(), wanted);
    await program.parseAsync(args.length ? args : ['--help'], { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    if (Object.hasOwn(Object(error), 'syscall')) {
      printDiagnostics([(await import('./system-errors.js')).describeSystemError(error as Error)]);
    } else printError(error);
    return EXIT_CODES[(error as { code?: string }).code ?? ''] ?? 1;
  }
}

function createProgram(): Command {
  const program = new Command('agentworkforce')
    .description(manifest.description)
    .version(manifest.version, '-v, --version', 'print the version')
    .enablePositionalOptions()
    .showHelpAfterError('See: agentworkforce --help')
    .exitOverride();
  for (const [heading, group] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const [name, { summary }] of Object.entries(group)) {
      program.command(name).description(summary).showHelpAfterError(`See: agentworkforce ${name} --help`);
    }
  }
  return program.helpCommand('help [command]', "show a command's arguments and options");
}
