import { distance } from 'fastest-levenshtein';

/** `Did you mean "x"?` when one of the known words is close to the given one. */
export function didYouMean(given: string, known: Iterable<string>): string | undefined {
  const word = given.toLowerCase().slice(0, 200);
  let best: { name: string; score: number } | undefined;
  for (const name of known) {
    const other = name.toLowerCase();
    const edits = distance(word, other);
    const isPart = Math.min(word.length, other.length) >= 4 && (other.includes(word) || word.includes(other));
    const isClose = isPart || edits <= Math.max(1, Math.ceil(word.length / 3));
    if (isClose && (!best || edits < best.score)) best = { name, score: edits };
  }
  return best && `Did you mean "${best.name}"?`;
}
