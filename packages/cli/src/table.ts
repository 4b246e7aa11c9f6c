import { print, printable } from './output.js';

/** Prints one line a row. On a terminal, the last column is cut to fit. */
export function printTable(head: string[], rows: string[][]): void {
  const cells = [head, ...rows].map((row) => row.map((cell) => printable(cell.replace(/[\r\n\t]+/g, ' '))));
  const widths = head.map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0));
  const lastStart = widths.slice(0, -1).reduce((sum, width) => sum + width + 2, 0);
  const limit = Math.max(process.stdout.columns || Number.POSITIVE_INFINITY, lastStart + 24);
  const lines = cells.map((row) =>
    row
      .map((cell, column) => (column < row.length - 1 ? cell.padEnd(widths[column] ?? 0) : cell))
      .join('  ')
      .trimEnd(),
  );
  print(lines.map((line) => (line.length > limit ? `${line.slice(0, limit - 1)}…` : line)).join('\n'));
}
