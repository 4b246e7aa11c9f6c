import type { FieldPath } from './reading/syntax.js';

export function valueAt(value: unknown, field: FieldPath): unknown {
  return field.reduce((parent, key) => (parent as Record<string | number, unknown> | undefined)?.[key], value);
}
