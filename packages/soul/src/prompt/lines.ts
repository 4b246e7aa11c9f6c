/** Returns `heading` followed by the non-empty `lines`, or an empty string if there are none. */
export function formatSection(heading: string, lines: (string | false | undefined)[]): string {
  const nonEmptyLines = lines.filter(Boolean);
  return nonEmptyLines.length > 0 ? [heading, ...nonEmptyLines].join('\n') : '';
}

export function formatField(label: string, value: string | number | string[] | undefined): string | undefined {
  const text = Array.isArray(value) ? value.join(', ') : String(value ?? '').trim();
  return text ? `${label}: ${text}` : undefined;
}

export function joinParagraphs(parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** Collapses `text` to one line, so that stored text cannot inject a heading into the prompt. */
export function collapseWhitespace(text: string): string {
  return text.replace(/[\s\u0085]+/g, ' ').trim();
}
