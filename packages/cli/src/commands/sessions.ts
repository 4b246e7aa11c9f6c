import { GC_LIMITS } from '@agentworkforce/sandbox';
import { type Command, InvalidArgumentError } from 'commander';
import type { Exit } from '../command.js';
import type { ResumeFlags } from '../launching/resume-command.js';
import { apply, discard, gc, recover, undo } from '../sessions/changing.js';
import { diff, list, show } from '../sessions/reading.js';

export function define(command: Command, exit: Exit): void {
  const reporting = (usage: string, description: string): Command =>
    command.command(usage).description(description).option('--json', 'print JSON');

  reporting('list', "list this project's sessions, newest first")
    .option('--all', 'those of every project')
    .action(list);
  reporting('show [id]', 'say what a session did; every id defaults to the latest').action(show);
  reporting('diff [id]', 'print the changes that a session made or holds').action(diff);
  reporting('apply [id]', 'bring the changes held by --review into the project').action(async (id, flags) =>
    exit(await apply(id, flags)),
  );
  reporting('discard [id]', 'throw away held changes, or files that were set aside').action(discard);
  reporting('undo [id]', "put the project's files and refs back, keeping your later edits").action(async (id, flags) =>
    exit(await undo(id, flags)),
  );
  command
    .command('resume [id] [prompt]')
    .description("reopen a session's conversation")
    .option('--headless', 'give the prompt as one task and print the answer')
    .option('--json', 'with --headless, print the result as JSON')
    .option('--review', 'hold all changes until "sessions apply"')
    .option(
      '--input <NAME=value>',
      'set an input again, such as a credential (repeatable)',
      (pair, all: string[] = []) => [...all, pair],
    )
    .option('--trust', "consent to a project's persona for this launch only")
    .action(async (id: string | undefined, prompt: string | undefined, flags: ResumeFlags, resume: Command) => {
      if (flags.json && !flags.headless) resume.error('error: --json needs --headless');
      const { resumeCommand } = await import('../launching/resume-command.js');
      exit(await resumeCommand(id, prompt, flags));
    });
  reporting('recover [id]', 'sync the changes of interrupted sessions')
    .option('--all', 'those of every project')
    .action(async (id, flags) => exit(await recover(id, flags)));
  reporting('gc [id]', 'remove old mirrors and undo data, or one session; never unsettled work')
    .option(
      '--max-age <days>',
      `remove what is older, recent undo data included (default: ${GC_LIMITS.maxAgeDays})`,
      days,
    )
    .option('--all', 'remove whatever its age')
    .action(gc);
}

function days(text: string): number {
  if (!/^\d+(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError('Expected a number of days.');
  return Number(text);
}
