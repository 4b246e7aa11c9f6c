import { shellLine, WorkforceError } from '@agentworkforce/workload-router';

export const SCHEDULERS = ['cron', 'systemd', 'launchd'] as const;
export type Scheduler = (typeof SCHEDULERS)[number];

export interface Schedule {
  /** The job name: letters, digits, `_` and `-`. */
  name: string;
  command: string[];
  cwd: string;
  /** Schedulers start jobs with a minimal environment. */
  env: Record<string, string>;
  /** A divisor of 60. */
  everyMinutes: number;
}

/** Returns the `scheduler` configuration that runs `schedule.command`. */
export function formatScheduleEntry(scheduler: Scheduler, schedule: Schedule): string {
  const { command, cwd, env, everyMinutes } = schedule;
  if (!Number.isInteger(everyMinutes) || everyMinutes < 1 || 60 % everyMinutes !== 0) {
    throw new WorkforceError('usage', `expected an interval that divides 60 minutes, got ${everyMinutes}`);
  }
  if ([...command, cwd, ...Object.values(env)].some((text) => /[\r\n]/.test(text))) {
    throw new WorkforceError('unschedulable', 'a schedule cannot contain a path with a line break');
  }
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  // All three schedulers run the same shell command, so each formatter escapes a single string.
  const line = `cd ${shellLine([cwd])} && exec ${shellLine(['/usr/bin/env', ...assignments, ...command])}`;
  return { cron: formatCronEntry, systemd: formatSystemdUnits, launchd: formatLaunchdPlist }[scheduler](line, schedule);
}

/** cron treats `%` as a newline, and unescapes `\%`. */
function formatCronEntry(line: string, { everyMinutes }: Schedule): string {
  return `${everyMinutes === 60 ? '0' : `*/${everyMinutes}`} * * * * ${line.replaceAll('%', '\\%')}`;
}

function formatSystemdUnits(line: string, { name, everyMinutes }: Schedule): string {
  const quoted = line.replace(/[\\"]/g, '\\$&').replace(/[%$]/g, '$&$&');
  return `# ~/.config/systemd/user/${name}.service
[Unit]
Description=${name}

[Service]
Type=oneshot
ExecStart=/bin/sh -c "${quoted}"

# ~/.config/systemd/user/${name}.timer
# Start it with: systemctl --user enable --now ${name}.timer
[Timer]
OnCalendar=${everyMinutes === 60 ? 'hourly' : `*:0/${everyMinutes}`}

[Install]
WantedBy=timers.target`;
}

function formatLaunchdPlist(line: string, { name, everyMinutes }: Schedule): string {
  const escaped = line.replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>${name}</string>
  <key>ProgramArguments</key>
  <array><string>/bin/sh</string><string>-c</string><string>${escaped} &gt;&gt; ~/Library/Logs/${name}.log 2&gt;&amp;1</string></array>
  <key>StartInterval</key><integer>${everyMinutes * 60}</integer>
</dict>
</plist>`;
}
