import { basename } from 'node:path';
import { matchesWildcards } from '@agentworkforce/workload-router';

/** Programs that run the command that follows their own options. */
const WRAPPERS = 'env sudo doas command builtin exec nohup nice time timeout xargs setsid stdbuf find watch'.split(' ');

/** `npm test *` matches `npm test` too. */
export function matchesCommand(pattern: string, words: string[]): boolean {
  const text = words.join(' ');
  const forms = [pattern, pattern.replace(/(["'])(.*?)\1/g, '$2').replace(/\s+/g, ' ')];
  return forms.some((form) => matchesWildcards(form, text) || matchesWildcards(form.replace(/ \*$/, ''), text));
}

/** The forms in which a deny must see a command: without the program's folder, and without a wrapper such as `env`. */
export function commandForms(words: string[]): string[][] {
  const starts = WRAPPERS.includes(basename(words[0] ?? '')) ? [...words.keys()].slice(0, 64) : [0];
  return starts.flatMap((start) => [words.slice(start), [basename(words[start] ?? ''), ...words.slice(start + 1)]]);
}
