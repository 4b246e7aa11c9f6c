import { isDeepStrictEqual } from 'node:util';
import { type FieldPath, fieldName } from '@agentworkforce/workload-router';
import { type DataEdit, editData, parseData } from '../files/edit-data.js';
import { mergeSequences } from './merge-sequences.js';

/** List fields that are merged as sets. */
const UNORDERED_FIELDS = new Set<unknown>(['allow', 'deny', 'only', 'tags']);

export interface MergeResult {
  text: string;
  /** The fields or regions that both sides changed. `text` keeps `ours` for these. */
  conflicts: string[];
}

/** Three-way merges a persona file field by field, and any other text file line by line. */
export async function mergeFile(path: string, base: string, ours: string, theirs: string): Promise<MergeResult> {
  if (!path.includes('/')) {
    const [baseValue, ourValue, theirValue] = [base, ours, theirs].map((text) => parseData(path, text));
    if (![baseValue, ourValue, theirValue].every(isRecord))
      return { text: ours, conflicts: ['the whole file, which does not parse'] };
    const conflicts: string[] = [];
    const edits = [...mergeField([], baseValue, ourValue, theirValue, conflicts)];
    const text = await editData(path, ours, edits).catch((error) => {
      if (error.code !== 'cannot-edit') throw error;
      conflicts.push('the whole file, which uses YAML aliases');
      return ours;
    });
    return { text, conflicts };
  }
  const { merged, isClean } = mergeSequences([base, ours, theirs].map((text) => text.split(/(?<=\n)/)));
  return { text: merged.join(''), conflicts: isClean ? [] : ['lines changed on both sides'] };
}

function* mergeField(
  field: FieldPath,
  base: unknown,
  ours: unknown,
  theirs: unknown,
  conflicts: string[],
): Generator<DataEdit> {
  if (isDeepStrictEqual(base, theirs) || isDeepStrictEqual(ours, theirs)) return;
  if (isRecord(ours) && isRecord(theirs) && (isRecord(base) || base === undefined)) {
    for (const key of Object.keys({ ...base, ...theirs })) {
      const [baseValue, ourValue, theirValue] = [base ?? {}, ours, theirs].map((side) =>
        Object.hasOwn(side, key) ? side[key] : undefined,
      );
      yield* mergeField([...field, key], baseValue, ourValue, theirValue, conflicts);
    }
    return;
  }
  const merged = isDeepStrictEqual(base, ours) ? { value: theirs } : mergeValue(field, base, ours, theirs);
  if (merged) yield { field, value: merged.value };
  else conflicts.push(fieldName(field));
}

/**
 * Merges lists by item and prose by sentence. Returns `undefined` on a conflict; names, paths and commands never merge.
 */
function mergeValue(field: FieldPath, base: unknown, ours: unknown, theirs: unknown): { value: unknown } | undefined {
  const key = field.at(-1);
  if (typeof base === 'string' && typeof ours === 'string' && typeof theirs === 'string') {
    if (!/^(systemPrompt|description|\w+MdContent)/.test(String(key))) return undefined;
    const { merged, isClean } = mergeSequences([base, ours, theirs].map((text) => text.split(/((?<=[.!?:]) +|\n+)/)));
    return isClean ? { value: merged.join('') } : undefined;
  }
  const lists = [base ?? [], ours, theirs];
  if (!lists.every(Array.isArray) || key === 'args') return undefined;
  const [baseValue = [], ourValue = [], theirValue = []] = lists.map((list) =>
    list.map((item) => JSON.stringify(item)),
  );
  const { merged, isClean } = UNORDERED_FIELDS.has(key)
    ? mergeSets(baseValue, ourValue, theirValue)
    : mergeSequences([baseValue, ourValue, theirValue]);
  return isClean ? { value: merged.map((item) => JSON.parse(item)) } : undefined;
}

function mergeSets(base: string[], ours: string[], theirs: string[]): { merged: string[]; isClean: boolean } {
  const [baseValue, theirValue] = [new Set(base), new Set(theirs)];
  const kept = ours.filter((item) => theirValue.has(item) || !baseValue.has(item));
  return { merged: [...new Set([...kept, ...theirs.filter((item) => !baseValue.has(item))])], isClean: true };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
