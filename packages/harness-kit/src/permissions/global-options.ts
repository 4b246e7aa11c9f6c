import { matchesCommand } from './command-forms.js';

/** Bounds the work on a generated command line. */
const MAX_WORD_COUNT = 200;
const SUBCOMMAND = /^\w[\w:.-]*$/;

/**
 * Whether `words` match `pattern` once the options in front of its subcommands are removed, so that `git push *`
 * matches `git -C . push`. Which options take a value differs by program, so both readings are tried.
 */
export function matchesIgnoringOptions(pattern: string, words: string[]): boolean {
  const [program, ...rest] = pattern.split(/\s+/);
  if (program === undefined || words[0] !== program) return false;
  const prefix = [program];
  let startIndexes = [1];
  for (const subcommand of rest) {
    const candidateIndexes = skipOptions(words, startIndexes);
    if (candidateIndexes.some((index) => matchesCommand(pattern, [...prefix, ...words.slice(index)]))) return true;
    if (!SUBCOMMAND.test(subcommand)) return false;
    startIndexes = candidateIndexes.filter((index) => words[index] === subcommand).map((index) => index + 1);
    prefix.push(subcommand);
  }
  return false;
}

/** Every index that is reachable from one of `startIndexes` by skipping options and their values. */
function skipOptions(words: string[], startIndexes: number[]): number[] {
  const indexes = new Set(startIndexes);
  for (const index of indexes) {
    const word = words[index] ?? '';
    // `+nightly` selects a toolchain for cargo.
    if (index > MAX_WORD_COUNT || !/^[-+]./.test(word)) continue;
    indexes.add(index + 1);
    if (!/^(\+|--no-)|=/.test(word)) indexes.add(index + 2);
  }
  return [...indexes].filter((index) => index < words.length);
}
