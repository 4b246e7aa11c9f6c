import type { Revision } from '@agentworkforce/workload-router';
import { print, printable } from '../output.js';

export function formatRevision({ version, commit, hash }: Revision & { hash?: string }): string {
  return [version, commit?.slice(0, 12)].filter(Boolean).join(' ') || (hash?.slice(0, 12) ?? '');
}

/** Prints `lines`, sanitizing control characters because they contain untrusted pack text. */
export function printLines(lines: string[]): void {
  if (lines.length > 0) print(printable(lines.join('\n')));
}
