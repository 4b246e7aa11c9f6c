// tsx scripts/update-prices.ts: copies the latest prices into the ledger's table.
// The package is only unpacked, since installing it would bring in every provider's SDK.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getPackageDirectory, ROOT } from './build/paths.js';

const SOURCE = '@earendil-works/pi-ai';
/** Maps each provider to the prefix of its model names in the table. */
const PROVIDERS = { anthropic: '', openai: '', opencode: 'opencode/' };

interface CatalogCost {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  inputTokensAbove?: number;
  tiers?: CatalogCost[];
}

const directory = mkdtempSync(join(tmpdir(), 'prices-'));
const runCommand = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd: directory, encoding: 'utf8', maxBuffer: 2 ** 26 }).trim();
const release = `${SOURCE}@${runCommand('npm', 'view', SOURCE, 'dist-tags.latest')}`;
const tarball = runCommand('npm', 'pack', '--silent', release);
const rows = Object.entries(PROVIDERS).flatMap(([provider, prefix]) => {
  const byApi: Record<string, Record<string, { id: string; cost: CatalogCost }>> = JSON.parse(
    runCommand('tar', '-xzOf', tarball, `package/dist/providers/data/${provider}.json`),
  );
  return Object.values(byApi)
    .flatMap(Object.entries)
    .filter(([key]) => key.startsWith('chat:'))
    .map(
      ([, { id, cost }]) =>
        `${JSON.stringify(prefix + id)}: ${JSON.stringify([cost, ...(cost.tiers ?? [])].map(toPriceBand))},`,
    );
});
rmSync(directory, { recursive: true });

const file = join(getPackageDirectory('ledger'), 'src/price-table.ts');
writeFileSync(
  file,
  `// Written by scripts/update-prices.ts from the model catalog of ${release} (MIT).

/** USD per million tokens, for a request whose prompt has more than \`above\` tokens. */
export type PriceBand = [above: number, input: number, output: number, cacheRead: number, cacheWrite: number];

// biome-ignore format: one model a line
export const PRICE_TABLE: Record<string, PriceBand[]> = {\n  ${rows.sort().join('\n  ')}\n};\n`,
);
execFileSync(join(ROOT, 'node_modules/.bin/biome'), ['format', '--write', file]);

/** The catalog uses 0 for a missing cache price; fall back to `input`. */
function toPriceBand({ inputTokensAbove = 0, input, output, cacheRead, cacheWrite }: CatalogCost): number[] {
  const numbers = [inputTokensAbove, input, output, cacheRead || input, cacheWrite || input];
  if (!numbers.every((number) => Number.isFinite(number) && number >= 0))
    throw new Error(`${release} has an invalid price: ${numbers.join(', ')}`);
  return numbers;
}
