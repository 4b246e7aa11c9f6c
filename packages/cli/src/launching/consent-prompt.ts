import { isatty } from 'node:tty';
import type { Consent } from '@agentworkforce/session';
import { say, shortPath } from '../output.js';

export function describeConsent({ kind, personaId, selector, files, grants }: Consent): string {
  const lines = grants.map(({ field, effect }) => `  ${field}: ${effect}`.replaceAll('\n', '\\n'));
  return [
    kind
      ? `"${personaId}" loads this project's agent configuration:`
      : `"${personaId}" comes from ${selector ? 'a file' : 'this project'} (${files.map(shortPath).join(', ')}):`,
    ...lines,
  ].join('\n');
}

export function canAsk(): boolean {
  return isatty(0) && isatty(2);
}

/** Anything but a yes is a no, Ctrl+C, Ctrl+D and an abort too. */
export async function askConsent(consent: Consent, signal: AbortSignal): Promise<boolean> {
  const { createInterface } = await import('node:readline');
  say(describeConsent(consent));
  const terminal = createInterface({ input: process.stdin, output: process.stderr, signal });
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve(''));
    terminal.question('Trust it? You are asked again if this changes. [y/N] ', resolve);
  });
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
