import { type FieldPath, schemaProblems, type Validator, valueAt } from '@agentworkforce/workload-router';

const MAX_ROUNDS = 10;

/** Removes from a value what its validator refuses, and tells of each removal. Returns whether the rest is valid. */
export function salvage<T>(
  value: unknown,
  validate: Validator<T>,
  removed: (field: FieldPath, why: string) => void,
): value is T {
  for (let round = 0; round < MAX_ROUNDS && !validate(value); round++) {
    const problems = schemaProblems(validate.errors ?? [], value).filter(
      ({ field }) => field.length > 0 && !unquoted(value, field),
    );
    const places = problems.map(({ field }) => ({
      parent: valueAt(value, field.slice(0, -1)),
      key: field.at(-1) ?? '',
    }));
    for (const { field, message } of problems) removed(field, message);
    for (const { parent, key } of places) delete (parent as Record<string | number, unknown>)[key];
    for (const list of new Set(places.map(({ parent }) => parent).filter(Array.isArray))) {
      const kept = list.filter(() => true);
      list.length = 0;
      for (const item of kept) list.push(item);
    }
  }
  return validate(value);
}

/** A refused number in quotes gets a second try as a number. */
function unquoted(root: unknown, field: FieldPath): boolean {
  const text = valueAt(root, field);
  if (typeof text !== 'string' || !/^-?\d+(\.\d+)?$/.test(text)) return false;
  Object.assign(valueAt(root, field.slice(0, -1)) as object, { [field.at(-1) ?? '']: Number(text) });
  return true;
}
