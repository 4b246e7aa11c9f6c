import { maskData, maskText } from './secrets/mask.js';

/** Something that the user should know, with its place when it has one. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  message: string;
  file?: string;
  line?: number;
  column?: number;
  /** What to do about it. */
  hint?: string;
}

/** A failure that the user can mend. Anything else that is thrown is a bug or a failure of the system. */
export class WorkforceError extends Error {
  override name = 'WorkforceError';
  /** A stable, kebab-case name for the kind of failure. */
  readonly code: string;
  readonly hint: string | undefined;
  /** Every separate problem, when there are places to point at. */
  readonly problems: Diagnostic[];

  constructor(
    code: string,
    message: string,
    details: { hint?: string; problems?: Diagnostic[]; cause?: unknown } = {},
  ) {
    const places = (details.problems ?? []).map(
      (problem) => `\n  ${[problem.file, problem.line, problem.column].filter(Boolean).join(':')} ${problem.message}`,
    );
    super(maskText(message + places.join('')), 'cause' in details ? { cause: details.cause } : undefined);
    this.code = code;
    this.hint = details.hint && maskText(details.hint);
    this.problems = maskData(details.problems ?? []);
  }

  /** The separate problems, or else this error as the only one. */
  get diagnostics(): Diagnostic[] {
    if (this.problems.length) return this.problems;
    return [{ severity: 'error', message: this.message, ...(this.hint && { hint: this.hint }) }];
  }
}
