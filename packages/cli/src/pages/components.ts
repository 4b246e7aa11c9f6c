import { type Html, type HtmlContent, html } from './html.js';

export function renderSection(heading: string, ...content: HtmlContent[]): Html {
  return html`<section><h2>${heading}</h2>${content}</section>`;
}

/** Renders each value under its key as a label. */
export function renderMetrics(values: Record<string, HtmlContent>): Html {
  const items = Object.entries(values).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return html`<dl class="figures">${items}</dl>`;
}

/** Renders a horizontally scrollable table. Columns whose heading is in `numeric` are right-aligned. */
export function renderTable(headings: string[], rows: HtmlContent[][], numeric: string[] = []): Html {
  const kinds = headings.map((heading) => (numeric.includes(heading) ? 'number' : 'text'));
  const head = headings.map((heading, column) => html`<th scope="col" class="${kinds[column]}">${heading}</th>`);
  const body = rows.map(
    (row) => html`<tr>${row.map((cell, column) => html`<td class="${kinds[column]}">${cell}</td>`)}</tr>`,
  );
  return html`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function renderList(items: HtmlContent[]): Html {
  return html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}
