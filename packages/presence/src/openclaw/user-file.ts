import { accessSync, constants, existsSync, readFileSync } from 'node:fs';
import { readTextFile, WorkforceError } from '@agentworkforce/workload-router';

/** Returns the file's exact content, including any byte order mark, or `undefined` if it does not exist. */
export function readUserFile(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  try {
    readTextFile(path);
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw createRewriteError(path, (error as Error).message);
  }
  return readFileSync(path, 'utf8');
}

export function createRewriteError(
  file: string,
  reason: string,
  more: { line?: number; column?: number; hint?: string } = {},
): WorkforceError {
  const problem = { severity: 'error', message: `nothing was changed: ${reason}`, file, ...more } as const;
  return new WorkforceError('invalid-openclaw', `cannot rewrite ${file}`, { problems: [problem] });
}

export function detectLineEnding(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}
