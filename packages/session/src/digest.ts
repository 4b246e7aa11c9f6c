import { createHash } from 'node:crypto';

/** The SHA-256 of a value as compact JSON with sorted keys. */
export function digest(value: unknown): string {
  const json = JSON.stringify(value, (_, item) =>
    item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
  return createHash('sha256').update(json).digest('hex');
}
