/** Replaces `$NAME` and `${NAME}` in one pass, for the given names only. */
export function renderPersonaInputs(text: string, values: Record<string, string>): string {
  return text.replace(/\$(?:\{([A-Z_][A-Z0-9_]*)\}|([A-Z_][A-Z0-9_]*))/g, (whole, braced, bare) => {
    return values[braced ?? bare] ?? whole;
  });
}
