/** An error that the user can fix. */
export class SandboxError extends Error {
  override name = 'SandboxError';
  /** A stable, kebab-case name for the kind of failure. */
  readonly code: string;
  readonly hint: string | undefined;

  constructor(code: string, message: string, details: { hint?: string; cause?: unknown } = {}) {
    super(message, 'cause' in details ? { cause: details.cause } : undefined);
    this.code = code;
    this.hint = details.hint;
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs a file operation, and returns undefined on ENOENT or ENOTDIR. */
export function ignoreMissingPath<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

/** Returns undefined on any error, such as EACCES. */
export function ignoreErrors<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

export function createMirrorError(path: string, cause: unknown): SandboxError {
  const hint = hasCode(cause, 'ENOSPC', 'EDQUOT')
    ? 'Free some space, for example with `agentworkforce sessions gc`.'
    : undefined;
  return new SandboxError('mirror-failed', `cannot mirror ${path}: ${getErrorMessage(cause)}`, { hint, cause });
}
