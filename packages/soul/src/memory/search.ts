import { normalizeWords } from '../state/bounds.js';
import type { MemoryEntry } from './memories.js';

/** The fields that ranking reads. */
export type RankedMemory = Pick<MemoryEntry, 'id' | 'timestamp' | 'content' | 'tags' | 'importance'>;

const MAX_TERMS = 32;
const DAY_MS = 86_400_000;
const STOP_WORDS = new Set(
  'a about an and are as at be can do for from have how i in is it me my of on or please that the this to was what with you your'.split(
    ' ',
  ),
);
/** Scripts without word separators. */
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/;

/** Returns the memories that share a word with `query`. More and rarer matching words rank higher. */
export function searchMemories(entries: MemoryEntry[], query: string, limit: number = 10): MemoryEntry[] {
  const relevance = computeRelevance(entries.map(getSearchText), query);
  return selectTopMemories(entries, relevance, Math.min(limit, relevance.filter(Boolean).length));
}

/** Returns the top `limit` entries, ranked by relevance to `topic`, then by importance and recency. */
export function rankMemories<T extends RankedMemory>(
  entries: T[],
  topic: string = '',
  limit: number = entries.length,
): T[] {
  return selectTopMemories(entries, topic ? computeRelevance(entries.map(getSearchText), topic) : undefined, limit);
}

/** Returns an integer score per text: 0 if the text shares no word with `query`. */
export function computeRelevance(texts: string[], query: string): Float64Array {
  const relevance = new Float64Array(texts.length);
  for (const term of compileSearchTerms(query)) {
    const hits: number[] = [];
    for (let index = 0; index < texts.length; index++) if (term.test(texts[index] ?? '')) hits.push(index);
    const inverseFrequency = Math.round(1000 * (1 + Math.log(texts.length / hits.length)));
    for (const index of hits) relevance[index] = (relevance[index] ?? 0) + inverseFrequency;
  }
  return relevance;
}

/**
 * Returns the indices of the `limit` highest scores, lower index first on ties. Uses a comparator only above the
 * cutoff.
 */
export function getTopIndices(scores: Float64Array, limit: number): number[] {
  const cutoffScore = scores.toSorted()[Math.max(0, scores.length - limit)] ?? Number.POSITIVE_INFINITY;
  const [above, tied]: [number[], number[]] = [[], []];
  for (let index = 0; index < scores.length; index++) {
    if ((scores[index] ?? 0) > cutoffScore) above.push(index);
    else if (scores[index] === cutoffScore) tied.push(index);
  }
  above.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
  return above.concat(tied).slice(0, limit);
}

export function getSearchText({ content, tags }: RankedMemory): string {
  const text = tags.length > 0 ? `${content} ${tags.join(' ')}` : content;
  return /[\u0080-\uffff]/.test(text) ? normalizeWords(text) : text.toLowerCase();
}

function selectTopMemories<T extends RankedMemory>(
  entries: T[],
  relevance: Float64Array | undefined,
  limit: number,
): T[] {
  const now = Date.now();
  const newestFirst = entries.toReversed();
  const scores = new Float64Array(entries.length);
  entries.forEach(({ importance, timestamp }, index) => {
    const days = Math.max(0, now - (Date.parse(timestamp) || 0)) / DAY_MS;
    // The decayed importance is at most 1, so it only breaks ties in relevance.
    scores[index] = 2 * (relevance?.[index] ?? 0) + importance * Math.exp(-0.01 * days);
  });
  return getTopIndices(scores.reverse(), limit).flatMap((index) => newestFirst[index] ?? []);
}

/** Terms match word prefixes and drop a plural "s", so "like" matches "likes" and "teas" matches "tea". */
function compileSearchTerms(query: string): RegExp[] {
  const words = normalizeWords(query.slice(0, 4000)).split(' ').filter(Boolean);
  const significantWords = words.filter((word) => !STOP_WORDS.has(word));
  const sources = (significantWords.length > 0 ? significantWords : words).flatMap((word) => {
    if (UNSPACED.test(word)) {
      const letters = [...word];
      return letters.length === 1 ? word : letters.slice(1).map((letter, index) => letters[index] + letter);
    }
    const stem = word.length > 3 ? word.replace(/s$/, '') : word;
    // Stems of up to three characters must match a whole word, so that "tea" does not match "team".
    return `(?<![a-z0-9\\u00c0-\\u0dff])${stem}${stem.length > 3 ? '' : 's?(?![a-z0-9])'}`;
  });
  return [...new Set(sources)].slice(0, MAX_TERMS).map((source) => new RegExp(source));
}
