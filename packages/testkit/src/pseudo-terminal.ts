import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { execa } from 'execa';
import { CLI, type Machine } from './machine.js';
import { readText, scratchDir, writeFiles } from './scratch.js';

const PATIENCE_MS = 60_000;

type Size = [columns: number, rows: number];

/** A command on a pseudo-terminal, in a tmux server of its own. */
export interface PseudoTerminal {
  screen(): Promise<string>;
  /** The visible rows, with their colour codes. */
  colouredScreen(): Promise<string>;
  /** Waits until the screen shows the text, and gives the screen. */
  waitFor(text: string | RegExp): Promise<string>;
  /** Types a line, waits for it to show, and presses Enter. */
  submit(text: string): Promise<void>;
  /** Presses keys by their names in tmux, such as `Enter` or `C-c`. */
  press(...keys: string[]): Promise<void>;
  /** Presses Enter until the screen shows the text, since a dialog ignores keys just after it opens. */
  confirmUntil(text: string): Promise<void>;
  /** Waits for the command to end. */
  exit(): Promise<{ exitCode: number; terminalRestored: boolean }>;
  /** Ends the tmux server, which hangs up on the command. */
  close(): Promise<void>;
}

/** Runs the built command on a pseudo-terminal, in the machine's project. */
export function cliInTerminal(machine: Machine, args: string[], size?: Size): Promise<PseudoTerminal> {
  return pseudoTerminal([process.execPath, CLI, ...args], { cwd: machine.project, env: machine.env, size });
}

export async function pseudoTerminal(
  command: string[],
  { cwd, env, size = [180, 60] }: { cwd: string; env: Record<string, string>; size?: Size },
): Promise<PseudoTerminal> {
  const folder = scratchDir();
  const at = (name: string): string => join(folder, name);
  // The socket's path is relative because an absolute one may be too long for a socket.
  const tmux = (...args: string[]) =>
    execa('tmux', ['-S', 'socket', '-f', '/dev/null', '-u', ...args], {
      cwd: folder,
      env: { LANG: 'C.UTF-8', ...env },
      extendEnv: false,
    });
  writeFiles(folder, {
    // The last line keeps the screen readable for a while, then ends the server even if nobody closes it.
    run: `trap : INT; stty -g > '${at('before')}'; "$@"; code=$?; stty -g > '${at('after')}'; echo $code > '${at('code')}'; sleep 60`,
  });
  await tmux(
    'new-session',
    '-d',
    '-x',
    String(size[0]),
    '-y',
    String(size[1]),
    '-c',
    cwd,
    '/bin/sh',
    at('run'),
    ...command,
  );

  const screen = async (): Promise<string> => (await tmux('capture-pane', '-p', '-J', '-S', '-200')).stdout;
  async function until(what: string, isMet: (shown: string) => boolean | Promise<boolean>): Promise<string> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await pause(100)) {
      const shown = await screen();
      if (await isMet(shown)) return shown;
      if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}. The screen shows:\n${shown}`);
    }
  }
  const waitFor = (text: string | RegExp): Promise<string> =>
    until(String(text), (shown) => (typeof text === 'string' ? shown.includes(text) : text.test(shown)));
  const press = async (...keys: string[]): Promise<void> => void (await tmux('send-keys', ...keys));

  return {
    screen,
    colouredScreen: async () => (await tmux('capture-pane', '-p', '-e')).stdout,
    waitFor,
    press,
    async submit(text) {
      // As a paste, the text has a marked end, so a harness does not take the Enter for a part of it.
      await tmux('set-buffer', '--', text, ';', 'paste-buffer', '-p');
      await waitFor(text);
      await press('Enter');
    },
    async confirmUntil(text) {
      await until(text, async (shown) => shown.includes(text) || press('Enter').then(() => false));
    },
    async exit() {
      await until('the command to end', () => existsSync(at('code')) && readText(at('code')).endsWith('\n'));
      return {
        exitCode: Number(readText(at('code'))),
        terminalRestored: readText(at('before')) === readText(at('after')),
      };
    },
    close: async () => void (await tmux('kill-server')),
  };
}
