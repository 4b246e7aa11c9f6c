import { setTimeout as pause } from 'node:timers/promises';
import { formatScheduleEntry, heartbeat, SCHEDULERS, type Scheduler, type TickResult } from '@agentworkforce/presence';
import { parseTime } from '@agentworkforce/soul';
import { WorkforceError } from '@agentworkforce/workload-router';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { print, printable, printError, printJson, say } from '../output.js';
import { findSoul } from '../soul/operands.js';
import { addRunFlags, buildRunOptions, type RunFlags } from '../soul/run-flags.js';

interface Flags extends RunFlags {
  watch?: boolean;
  every: number;
  printSchedule?: Scheduler | true;
  dryRun?: boolean;
  at?: string;
}

const SKIP_MESSAGES: Record<NonNullable<TickResult['reason']>, string> = {
  disabled: 'rhythm.heartbeat.enabled is not true',
  'quiet-hours': 'the current time is within quietHours',
  'daily-limit': "today's maxDaily is reached",
  'too-soon': 'the minimum interval of the strategy has not elapsed',
  'no-news': 'no source has updates',
  busy: 'another tick is in progress',
};

/** Variables that a scheduled tick needs to resolve the same personas and harnesses. None is a secret. */
const FORWARDED_ENV_VARS = [
  'PATH',
  'TZ',
  'AGENT_WORKFORCE_HOME',
  'AGENT_WORKFORCE_CONFIG_DIR',
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
];

export function define(command: Command): void {
  command
    .argument('<persona>')
    .option('--watch', 'tick until stopped')
    .option('--every <minutes>', 'interval between ticks, for --watch and --print-schedule', parseMinutes, 15)
    .addOption(
      new Option('--print-schedule [scheduler]', 'print a scheduler entry for the heartbeat')
        .choices(SCHEDULERS)
        .conflicts(['watch', 'dryRun', 'at', 'trust']),
    )
    .option('--dry-run', 'print the updates without running a model or writing')
    .addOption(new Option('--at <time>', 'override the current time').argParser(validateTime).conflicts('watch'));
  addRunFlags(command).action((selector: string, flags: Flags) =>
    (flags.printSchedule ? printSchedule : runHeartbeat)(selector, flags),
  );
}

async function runHeartbeat(selector: string, flags: Flags): Promise<void> {
  const now = flags.at ? parseTime(flags.at, findSoul(selector).rhythm?.timezone) : undefined;
  const options = { ...buildRunOptions(flags), dryRun: flags.dryRun, now };
  let tick: TickResult | undefined = await heartbeat(selector, options);
  printTick(tick, flags);
  while (flags.watch && tick?.reason !== 'disabled') {
    await pause(flags.every * 60_000, undefined, { signal: options.signal }).catch(() => {});
    if (options.signal.aborted) return;
    // After the first tick, a failure such as a network error is printed and does not end `--watch`.
    tick = await heartbeat(selector, options).catch((error) => void printError(error));
    if (tick) printTick(tick, flags);
  }
}

function printTick(tick: TickResult, { json, dryRun, watch }: Flags): void {
  if (json) print(JSON.stringify(tick, null, watch ? 0 : 2));
  else if (tick.reason) {
    // cron emails any output of a job.
    if (process.stderr.isTTY || dryRun || tick.reason === 'disabled') say(`Skipped: ${SKIP_MESSAGES[tick.reason]}.`);
  } else if (!tick.deliveredByCommand) {
    print(printable(tick.message ?? tick.news.map(({ source, text }) => `${source}: ${text}`).join('\n')));
  }
}

function printSchedule(
  selector: string,
  { printSchedule: requestedScheduler, every, harness, model, profile, json }: Flags,
): void {
  const { id, rhythm } = findSoul(selector);
  if (!rhythm?.heartbeat?.enabled)
    throw new WorkforceError('no-heartbeat', `"${id}" has no heartbeat: ${SKIP_MESSAGES.disabled}`);
  const scheduler =
    typeof requestedScheduler === 'string' ? requestedScheduler : process.platform === 'darwin' ? 'launchd' : 'cron';
  const routing = Object.entries({ harness, model, profile }).flatMap(([name, value]) =>
    value ? [`--${name}`, value] : [],
  );
  const entry = formatScheduleEntry(scheduler, {
    name: `agentworkforce-heartbeat-${id}`,
    command: [process.execPath, process.argv[1] ?? '', 'heartbeat', selector, ...routing],
    cwd: process.cwd(),
    env: Object.fromEntries(
      FORWARDED_ENV_VARS.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
    ),
    everyMinutes: every,
  });
  if (json) printJson({ scheduler, entry });
  else print(entry);
}

function parseMinutes(value: string): number {
  const number = Number(value);
  if (!(number > 0 && number <= 1440)) throw new InvalidArgumentError('Expected minutes above 0, at most 1440.');
  return number;
}

function validateTime(value: string): string {
  if (!parseTime(value)) throw new InvalidArgumentError('Expected a date and time such as 2030-05-01T09:00.');
  return value;
}
