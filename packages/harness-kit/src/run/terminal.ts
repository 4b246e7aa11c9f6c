import { spawnSync } from 'node:child_process';
import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';

/** Leaves the alternate screen, shows the cursor, and ends mouse, focus, paste and keyboard reporting. */
const RESET_MODES =
  '\x1b7\x1b[?1049l\x1b8\x1b[?25h\x1b[0m\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[<u';

/** Notes the terminal's settings. The result puts them back, for when a harness had no chance to. */
export function saveTerminal(): () => void {
  if (!isatty(0)) return () => {};
  const stty = (args: string[]): string =>
    spawnSync('/bin/stty', args, { stdio: ['inherit', 'pipe', 'ignore'], encoding: 'utf8' }).stdout?.trim() ?? '';
  const settings = stty(['-g']);
  return () => {
    if (!settings || stty(['-g']) === settings) return;
    stty([settings]);
    try {
      if (isatty(1)) writeSync(1, RESET_MODES);
    } catch {
      // The terminal has been closed.
    }
  };
}
