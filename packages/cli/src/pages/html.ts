import { maskText } from '@agentworkforce/workload-router';
import { htmlEscape } from 'escape-goat';
import { printable } from '../output.js';

/** Escaped markup. Only the `html` tag creates instances. */
class Markup {
  constructor(readonly text: string) {}
}

export type Html = Markup;

/** A template value. `false`, `null` and `undefined` render as nothing, which allows `condition && content`. */
export type HtmlContent = Html | string | number | false | null | undefined | readonly HtmlContent[];

/** Template tag that escapes values for element content and quoted attributes. Not safe for URLs or CSS. */
export function html(parts: TemplateStringsArray, ...values: HtmlContent[]): Html {
  return new Markup(parts.reduce((text, part, index) => text + renderContent(values[index - 1]) + part));
}

function renderContent(content: HtmlContent): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(renderContent).join('');
  if (content === false || content === null || content === undefined) return '';
  return htmlEscape(printable(maskText(String(content)).replaceAll('\r\n', '\n')));
}
