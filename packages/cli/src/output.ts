import { isAbsolute, relative } from 'node:path';
import { styleText } from 'node:util';
import type { Diagnostic } from '@agentworkforce/workload-router';
import { maskText } from '@agentworkforce/workload-router/mask';

/** Writes data to stdout, exactly as given. */
export function print(text: string): void {
  write(process.stdout, text);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Writes a message for the user to stderr. */
export function say(text: string): void {
  write(process.stderr, printable(text));
}

export function printDiagnostics(diagnostics: Diagnostic[]): void {
  if (diagnostics.length > 0) write(process.stderr, diagnostics.map(formatDiagnostic).join('\n'));
}

export function warn(message: string): void {
  printDiagnostics([{ severity: 'warning', message }]);
}

/** Errors of ours and of the system have a `code`. Any other is a bug, and its stack is what a report needs. */
export function printError(error: unknown): void {
  const { code, message, hint, problems, stack } = error as Error & {
    code?: string;
    hint?: string;
    problems?: Diagnostic[];
  };
  printDiagnostics(
    problems?.length ? problems : [{ severity: 'error', message: code ? message : (stack ?? String(error)), hint }],
  );
}

/** Shows control characters as escapes, so that text from a file cannot drive the terminal or hide a line. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
  const controls = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
  return text.replace(controls, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A path relative to the working folder, unless it lies outside it. */
export function shortPath(path: string): string {
  const short = isAbsolute(path) ? relative(process.cwd(), path) : path;
  return short.startsWith('..') ? path : short || '.';
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

function formatDiagnostic({ severity, message, file, line, column, hint }: Diagnostic): string {
  const label =
    process.stderr.isTTY && process.stderr.hasColors()
      ? styleText(severity === 'error' ? 'red' : 'yellow', severity, { validateStream: false })
      : severity;
  const place = file && [shortPath(file), line, column].filter(Boolean).join(':');
  return `${label}: ${printable(maskText([message, place, hint].filter(Boolean).join('\n  ')))}`;
}

function write(stream: NodeJS.WriteStream, text: string): void {
  // A reader that has left, or a closed terminal, must not stop a launch from bringing its work home.
  if (stream.listenerCount('error') === 0) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE' && error.code !== 'EIO') process.exitCode = 1;
    });
  }
  stream.write(text.endsWith('\n') ? text : `${text}\n`);
}
