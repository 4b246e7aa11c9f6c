/** Rows of values as CSV. */
export function toCsv(rows) {
  return rows.map((row) => `${row.join(',')}\r\n`).join('');
}
