// pnpm bench [suite…]: benchmarks the built CLI against the existing product in the same run.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import type { BenchmarkSuite } from './bench/timing.js';

const SUFFIX = '.bench.ts';
const directory = new URL('bench/', import.meta.url);
const availableSuites = readdirSync(directory).flatMap((name) =>
  name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : [],
);
const requestedSuites = process.argv.length > 2 ? process.argv.slice(2) : availableSuites;
const unknownSuites = requestedSuites.filter((name) => !availableSuites.includes(name));
if (unknownSuites.length > 0)
  throw new Error(`no suite named ${unknownSuites.join(', ')}: the suites are ${availableSuites.join(', ')}`);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Medians of interleaved runs.`);
for (const name of requestedSuites) {
  const { suite }: { suite: BenchmarkSuite } = await import(new URL(name + SUFFIX, directory).href);
  console.log(`\n## ${name}\n\n| Case | Time | Beside | Time | Ratio |\n|---|---|---|---|---|`);
  for await (const row of suite()) console.log(`| ${row.join(' | ')} |`);
}
