/** The keys and indexes that lead to a value. */
export type FieldPath = readonly (string | number)[];

/** How deep lists and objects may nest. */
export const MAX_DEPTH = 32;

/** A text format that holds JSON-like data. */
export interface Syntax {
  /** Throws a `SyntaxProblem` for text that does not parse. */
  parse(text: string): unknown;
  /** Where a field starts, or else its nearest parent. */
  offsetOf(text: string, path: FieldPath): number;
}

export class SyntaxProblem extends Error {
  readonly offset: number;
  readonly hint: string | undefined;

  constructor(message: string, offset: number, hint?: string) {
    super(message);
    this.hint = hint;
    this.offset = offset;
  }
}
