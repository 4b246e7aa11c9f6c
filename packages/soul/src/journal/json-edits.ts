// The difference between two JSON documents, in a form that applies to a third and can be inverted.
import { isDeepStrictEqual } from 'node:util';
import { valueAt } from '@agentworkforce/workload-router';

/** Sets the key at `path`. An absent `from` adds the key, and an absent `to` deletes it. */
interface ValueEdit {
  path: string[];
  from?: unknown;
  to?: unknown;
}

/** Changes how many copies of `item` the array at `path` has. */
interface ItemEdit {
  path: string[];
  item: unknown;
  fromCount: number;
  toCount: number;
  /** Where copies are inserted. Absent for items that were appended. */
  index?: number;
}

export type JsonEdit = ValueEdit | ItemEdit;

type JsonObject = Record<string, unknown>;

export function diffJson(before: unknown, after: unknown, path: string[] = []): JsonEdit[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after)) return diffArrays(before, after, path);
  if (!isObject(before) || !isObject(after)) return [{ path, from: before, to: after }];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    diffJson(getOwnValue(before, key), getOwnValue(after, key), [...path, key]),
  );
}

export function invertEdits(edits: JsonEdit[]): JsonEdit[] {
  return edits.map((edit) =>
    'item' in edit
      ? { ...edit, fromCount: edit.toCount, toCount: edit.fromCount }
      : { path: edit.path, from: edit.to, to: edit.from },
  );
}

/**
 * Applies `edits` to `document` in place. Applying them again changes nothing. Returns the conflicts: the edits of
 * keys whose value is neither `from` nor `to`, which keep that value.
 */
export function applyEdits(document: object, edits: JsonEdit[]): JsonEdit[] {
  // An insertion's index counts only the items that remain.
  const isRemoval = (edit: JsonEdit): boolean => 'item' in edit && edit.toCount < edit.fromCount;
  const ordered = [...edits.filter(isRemoval), ...edits.filter((edit) => !isRemoval(edit))];
  return ordered.filter((edit) => !('item' in edit ? applyItemEdit(document, edit) : applyValueEdit(document, edit)));
}

function diffArrays(before: unknown[], after: unknown[], path: string[]): ItemEdit[] {
  const beforeKeys = before.map((item) => JSON.stringify(item));
  const afterKeys = after.map((item) => JSON.stringify(item));
  const lastKeptIndex = afterKeys.findLastIndex((key) => beforeKeys.includes(key));
  return [...new Set([...beforeKeys, ...afterKeys])].flatMap((key): ItemEdit[] => {
    const fromCount = beforeKeys.filter((other) => other === key).length;
    const toCount = afterKeys.filter((other) => other === key).length;
    if (fromCount === toCount) return [];
    const index = (toCount > fromCount ? afterKeys : beforeKeys).indexOf(key);
    const isAppended = toCount > fromCount && index > lastKeptIndex;
    return [{ path, item: JSON.parse(key), fromCount, toCount, index: isAppended ? undefined : index }];
  });
}

function applyValueEdit(document: object, { path, from, to }: ValueEdit): boolean {
  const parent = valueAt(document, path.slice(0, -1));
  const key = path.at(-1) ?? '';
  if (!isObject(parent)) return false;
  const current = getOwnValue(parent, key);
  if (!isDeepStrictEqual(current, from)) return isDeepStrictEqual(current, to);
  if (to === undefined) delete parent[key];
  else parent[key] = structuredClone(to);
  return true;
}

function applyItemEdit(document: object, { path, item, fromCount, toCount, index }: ItemEdit): boolean {
  const items = valueAt(document, path);
  if (!Array.isArray(items)) return false;
  const key = JSON.stringify(item);
  const indexes = items.flatMap((other, position) => (JSON.stringify(other) === key ? position : []));
  if (toCount < fromCount) {
    const removalCount = Math.max(0, Math.min(fromCount, indexes.length) - toCount);
    for (const position of indexes.slice(0, removalCount).reverse()) items.splice(position, 1);
  } else {
    const length = toCount - Math.max(fromCount, indexes.length);
    items.splice(index ?? items.length, 0, ...Array.from({ length }, () => structuredClone(item)));
  }
  return true;
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function getOwnValue(object: JsonObject, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}
