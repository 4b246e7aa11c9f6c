import { emitKeypressEvents, type Key } from 'node:readline';

const ENTER = '\x1b[?1049h\x1b[?2004h';
const LEAVE = '\x1b[?2004l\x1b[?1049l';
const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
/** How long a lone Esc waits for the rest of a sequence. */
const ESCAPE_MS = 50;

export interface Frame {
  lines: string[];
  /** The cursor's column on the first line, from 0. */
  cursor: number;
}

export interface Screen<Result> {
  draw(size: { columns: number; rows: number }): Frame;
  /** A result closes the screen. */
  press(key: Key): Result | undefined;
}

/** Shows a screen until a key closes it, then gives the terminal back as it was. A signal gives its exit code. */
export async function showScreen<Result>(screen: Screen<Result>): Promise<Result | { exit: number }> {
  const { stdin, stdout } = process;
  const listeners: [NodeJS.EventEmitter, string, (text: string, key: Key) => void][] = [];
  let isOpen = true;
  try {
    return await new Promise((resolve, reject) => {
      let [isPasting, isStale] = [false, false];
      const close = (result: Result | { exit: number }): void => {
        isOpen = false;
        resolve(result);
      };
      const draw = (): void => {
        isStale = false;
        const { lines, cursor } = screen.draw({ columns: stdout.columns || 80, rows: stdout.rows || 24 });
        stdout.write(`\x1b[H${lines.join('\x1b[K\r\n')}\x1b[J\x1b[1;${cursor + 1}H`);
      };
      // Keys that arrive together are drawn once.
      const redraw = (): void => {
        if (!isStale)
          Promise.resolve()
            .then(() => isOpen && draw())
            .catch(reject);
        isStale = true;
      };
      const onKey = (_: string, key: Key): void => {
        if (key.name?.startsWith('paste-')) isPasting = key.name === 'paste-start';
        // A pasted line break must not launch anything.
        if (!isOpen || (isPasting && (key.sequence ?? '') < ' ')) return;
        const result = screen.press(key);
        if (result === undefined) redraw();
        else close(result);
      };
      listeners.push([stdin, 'keypress', onKey], [stdin, 'end', () => close({ exit: 1 })], [stdout, 'resize', redraw]);
      for (const [signal, exit] of Object.entries(SIGNALS)) listeners.push([process, signal, () => close({ exit })]);
      emitKeypressEvents(stdin, { escapeCodeTimeout: ESCAPE_MS } as never);
      for (const [emitter, event, listener] of listeners) emitter.on(event, listener);
      stdin.setRawMode(true).resume();
      stdout.write(ENTER);
      draw();
    });
  } finally {
    isOpen = false;
    stdout.write(LEAVE);
    stdin.setRawMode(false).pause();
    for (const [emitter, event, listener] of listeners) emitter.off(event, listener);
  }
}
