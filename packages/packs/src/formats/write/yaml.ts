import { isTable } from '../draft.js';

/** A Markdown file with front matter. */
export function withFrontMatter(data: object, body: string): string {
  return `---\n${yamlText(data)}---\n\n${body}\n`;
}

/** YAML with every text quoted on one line, so that no reader, however loose, takes it for anything else. */
export function yamlText(data: object): string {
  return `${linesOf(data).join('\n')}\n`;
}

function linesOf(data: object): string[] {
  return Object.entries(data).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const key = /^[a-z]\w*$/i.test(name) && !/^(true|false|null|yes|no|on|off|y|n)$/i.test(name) ? name : quoted(name);
    const nested = isTable(value) ? linesOf(value) : Array.isArray(value) ? value.flatMap(itemLines) : [];
    return nested.length > 0 ? [`${key}:`, ...nested.map((line) => `  ${line}`)] : `${key}: ${quoted(value)}`;
  });
}

function itemLines(item: unknown): string[] {
  const [first = quoted(item), ...rest] = isTable(item) ? linesOf(item) : [];
  return [`- ${first}`, ...rest.map((line) => `  ${line}`)];
}

/** JSON is YAML, but for some characters. A reader may also end the front matter at `---` inside a text. */
function quoted(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|-(?=--)/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
