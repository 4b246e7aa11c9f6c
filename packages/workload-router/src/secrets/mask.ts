import type { FieldPath } from '../reading/syntax.js';
import { findSecrets, type SecretMatch } from './detect.js';

/** Replaces a secret in output. */
export const SECRET_MASK = '<secret>';

/** A shorter value would match unrelated text. */
export const MIN_SECRET_LENGTH = 8;

export type Secret = [name: string, value: string];

/** Replaces each of `matches`, which are in order and do not overlap. */
export function replaceMatches(
  text: string,
  matches: SecretMatch[],
  getReplacement: (secret: string, match: SecretMatch) => string = () => SECRET_MASK,
): string {
  let result = '';
  let offset = 0;
  for (const match of matches) {
    result += text.slice(offset, match.start) + getReplacement(text.slice(match.start, match.end), match);
    offset = match.end;
  }
  return result + text.slice(offset);
}

/** Masks every secret that has a known format. */
export function maskText(text: string): string {
  return replaceMatches(text, findSecrets(text));
}

/** Returns a copy of JSON `data` with `maskText` applied to every string. */
export function maskData<T>(data: T): T {
  return mapStrings(data, maskText);
}

/** Replaces each value in `secrets` with `mask`, or else with `${name}`, then masks every secret of a known format. */
export function redactSecrets(text: string, secrets: Secret[], mask?: string): string {
  const longestFirst = secrets.toSorted(([, a], [, b]) => b.length - a.length);
  return maskText(
    longestFirst.reduce((rest, [name, value]) => rest.replaceAll(value, () => mask ?? `\${${name}}`), text),
  );
}

/** Returns a copy of JSON `data` with `transform` applied to every string value. */
export function mapStrings<T>(
  data: T,
  transform: (text: string, field: FieldPath) => string,
  field: FieldPath = [],
): T {
  if (typeof data === 'string') return transform(data, field) as T;
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map((item, index) => mapStrings(item, transform, [...field, index])) as T;
  const entries = Object.entries(data).map(([key, item]) => [key, mapStrings(item, transform, [...field, key])]);
  return Object.fromEntries(entries);
}
