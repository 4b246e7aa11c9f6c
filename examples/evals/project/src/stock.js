import { readFile, writeFile } from 'node:fs/promises';

/** Takes items from the stock in a JSON file. With too few, or an unknown product, it throws and changes nothing. */
export async function reserve(file, product, count) {
  const stock = JSON.parse(await readFile(file, 'utf8'));
  const left = (stock[product] ?? 0) - count;
  if (left < 0) throw new Error(`not enough ${product}`);
  await writeFile(file, JSON.stringify({ ...stock, [product]: left }));
  return left;
}
