import { createHash } from 'node:crypto';
import { type HtmlContent, html } from './html.js';
import { STYLE } from './style.js';

interface PageOptions {
  title: string;
  body: HtmlContent;
  /** Page-specific CSS. Not escaped, so it must not contain user input. */
  css?: string;
}

/** Renders a self-contained document. Its CSP blocks external resources, scripts and `style` attributes. */
export function renderPage({ title, body, css = '' }: PageOptions): string {
  const style = STYLE + css;
  const hash = createHash('sha256').update(style).digest('base64');
  const policy = `default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${html`<title>${title}</title>`.text}
<style>${style}</style>
</head>
<body>
${html`<main>${body}</main>`.text}
</body>
</html>
`;
}
