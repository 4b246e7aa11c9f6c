import { inspect, styleText } from 'node:util';
import truncatedWidth from 'fast-string-truncated-width';
import { printable } from '../output.js';
import { isCommand, type Picker, type Row } from './model.js';
import type { Frame } from './terminal.js';

const PREVIEW_ROWS = 11;
const KEYS = '↑↓ persona  ←→ tier  Ctrl+T preset  Enter launch  / commands  Esc quit';
const COMMAND_KEYS = '↑↓ command  Tab complete  Enter run  Esc back';

/** The whole screen: the search line, the list, the preview and the keys. No line is wider than the terminal. */
export function drawPicker(picker: Picker, preview: string[], size: { columns: number; rows: number }): Frame {
  // The last column stays empty, since some terminals wrap on it.
  const width = size.columns - 1;
  const previewRows = Math.max(0, Math.min(PREVIEW_ROWS, size.rows - 8));
  const listRows = Math.max(1, size.rows - previewRows - 3);
  const first = Math.floor(picker.index / listRows) * listRows;
  const shown = picker.rows.slice(first, first + listRows);
  const nameWidth = Math.min(Math.floor(width / 2), Math.max(0, ...shown.map((row) => fit(labelOf(row), width).width)));
  const list = shown.map((row, index) => drawRow(row, first + index === picker.index, nameWidth, width));

  const tally = isCommand(picker) ? '' : ` ${picker.rows.length}/${picker.all.length}`;
  const prompt = fit(`> ${picker.query.slice(-Math.max(1, width - tally.length - 3))}`, width - tally.length);
  const lines = [
    prompt.text + ' '.repeat(Math.max(0, width - prompt.width - tally.length)) + paint('dim', tally),
    ...padded(list.length > 0 ? list : ['  Nothing matches.'], listRows),
    paint('dim', '─'.repeat(width)),
    ...padded(preview, previewRows).map((line) => fit(line, width).text),
    paint(
      picker.notice ? 'yellow' : 'dim',
      fit(picker.notice || (isCommand(picker) ? COMMAND_KEYS : KEYS), width).text,
    ),
  ];
  return { lines: lines.slice(0, size.rows), cursor: prompt.width };
}

function drawRow(row: Row, isHighlighted: boolean, nameWidth: number, width: number): string {
  const name = fit(labelOf(row), nameWidth);
  const coloured = paint(row.resolution?.persona.color ?? '', name.text);
  const description = fit(row.description, width - nameWidth - 4).text;
  const gap = ' '.repeat(Math.max(0, nameWidth - name.width) + 2);
  return isHighlighted
    ? paint('bold', `❯ ${coloured}${gap}${description}`)
    : `  ${coloured}${gap}${paint('dim', description)}`;
}

function labelOf({ name, resolution }: Row): string {
  return resolution?.persona.icon ? `${resolution.persona.icon} ${name}` : name;
}

function padded(lines: string[], count: number): string[] {
  return Array.from({ length: count }, (_, index) => lines[index] ?? '');
}

/** One harmless line, cut to a width in columns. */
function fit(raw: string, limit: number): { text: string; width: number } {
  const line = printable(raw.slice(0, 2000).replace(/[\r\n\t]+/g, ' '));
  const { width } = truncatedWidth(line);
  if (width <= limit) return { text: line, width };
  // The library's own cut comes too late after a character such as an arrow or a dash.
  const kept = [...line.slice(0, truncatedWidth(line, { limit: Math.max(0, limit) }).index)];
  while (kept.length > 0 && truncatedWidth(kept.join('')).width >= limit) kept.pop();
  const text = limit > 0 ? `${kept.join('')}…` : '';
  return { text, width: truncatedWidth(text).width };
}

const OTHER_COLOURS: Record<string, string> = {
  purple: '#af87ff',
  orange: '#ff8700',
  pink: '#ff87d7',
  teal: '#00afaf',
};

/** A style that the terminal lacks leaves the text plain. */
function paint(style: string, text: string): string {
  if (!text || !process.stdout.hasColors()) return text;
  const hex = /^#(\w\w)(\w\w)(\w\w)$/.exec(OTHER_COLOURS[style] ?? style)?.slice(1);
  if (hex) return `\x1b[38;2;${hex.map((part) => Number.parseInt(part, 16) || 0).join(';')}m${text}\x1b[39m`;
  const isKnown = Object.hasOwn(inspect.colors, style) && !/hidden|conceal/.test(style);
  return isKnown ? styleText(style as Parameters<typeof styleText>[0], text, { validateStream: false }) : text;
}
