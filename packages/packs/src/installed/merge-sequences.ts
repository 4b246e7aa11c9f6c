import { diffArrays } from 'diff';

/** Above this edit distance, diffing is too slow, so the side is treated as one hunk that replaces the whole base. */
const MAX_EDIT_LENGTH = 2000;

/** Replaces the base's range [`start`, `end`) with `items`. */
interface Hunk {
  start: number;
  end: number;
  items: string[];
}

/** Three-way merge. If hunks overlap or are adjacent and differ, keeps `ours` and sets `isClean` to false. */
export function mergeSequences([base = [], ours = [], theirs = []]: string[][]): {
  merged: string[];
  isClean: boolean;
} {
  const ourHunks = computeHunks(base, ours);
  const appliedHunks = [...ourHunks];
  let isClean = true;
  for (const hunk of computeHunks(base, theirs)) {
    const overlapping = ourHunks.find(({ start, end }) => start <= hunk.end && hunk.start <= end);
    if (!overlapping) appliedHunks.push(hunk);
    else if (JSON.stringify(overlapping) !== JSON.stringify(hunk)) isClean = false;
  }
  appliedHunks.sort((a, b) => a.start - b.start);
  const merged = appliedHunks.flatMap(({ start, items }, index) => [
    ...base.slice(appliedHunks[index - 1]?.end, start),
    ...items,
  ]);
  return { merged: [...merged, ...base.slice(appliedHunks.at(-1)?.end)], isClean };
}

function computeHunks(base: string[], side: string[]): Hunk[] {
  const changes = diffArrays(base, side, { maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return [{ start: 0, end: base.length, items: side }];
  const hunks: Hunk[] = [];
  let baseIndex = 0;
  for (const { added, removed, value } of changes) {
    const end = added ? baseIndex : baseIndex + value.length;
    if (added || removed) {
      const adjacentHunk = hunks.at(-1)?.end === baseIndex ? hunks.pop() : undefined;
      hunks.push({
        start: adjacentHunk?.start ?? baseIndex,
        end,
        items: [...(adjacentHunk?.items ?? []), ...(added ? value : [])],
      });
    }
    baseIndex = end;
  }
  return hunks;
}
