import type { Loosening } from '@agentworkforce/packs';

/** Formats one indented line per loosening. Escapes newlines so that pack text cannot forge output lines. */
export function formatLoosenings(loosenings: Loosening[]): string[] {
  return loosenings.map(({ persona, field, effect }) =>
    `  loosens  ${persona} ${field}: ${effect}`.replaceAll('\n', '\\n'),
  );
}
