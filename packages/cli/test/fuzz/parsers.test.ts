import { WorkforceError } from '@agentworkforce/workload-router';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseShellLine } from '../../../harness-kit/src/permissions/shell.js';
import { SandboxError } from '../../../sandbox/src/errors.js';
import { asText, damaged, swollen } from './inputs.js';
import { PARSERS } from './parsers.js';

/** For a longer search: FUZZ_ROUNDS=50 FUZZ_SEED=2 */
const [rounds, seed] = [Number(process.env.FUZZ_ROUNDS ?? 1), Number(process.env.FUZZ_SEED ?? 1)];
const LONG = 50_000;

async function survives(parse, text) {
  try {
    await parse(text);
  } catch (error) {
    if (!(error instanceof WorkforceError || error instanceof SandboxError)) throw error;
  }
}

test.each(Object.keys(PARSERS))('%s is read, or refused with an error of ours', async (name) => {
  const [samples, parse] = PARSERS[name];
  for (const sample of samples) expect((await parse(asText(sample))) ?? []).toEqual([]);
  const check = (inputs, runs) =>
    fc.assert(
      fc.asyncProperty(inputs, (text) => survives(parse, text)),
      { seed, numRuns: runs * rounds },
    );
  await check(damaged(samples), 40);
  await check(swollen(samples, LONG), 4);
});

const server = (arg) => JSON.stringify({ name: 'a', mcpServers: [{ a: { command: 'a', args: [arg] } }] });

test.each([
  ['a Claude Code agent', 'URLs within URLs', server('?a=://'.repeat(LONG))],
  ['a Claude Code agent', 'references that never close', server('${A:-'.repeat(10 * LONG))],
  [
    'a persona in JSON',
    'an endless pattern',
    JSON.stringify({ id: 'a', mount: { ignoredPatterns: ['a'.repeat(LONG)] } }),
  ],
  ['a command line', 'a patch of blank lines', `apply_patch '${'\n'.repeat(20 * LONG)}'`],
  ["a tool's path or URL", 'endless folders', 'a/'.repeat(4 * LONG)],
  ['an event of claude', 'a denial with no input', '{"type":"result","permission_denials":[{"tool_name":"Bash"}]}'],
  ["git's index", 'a name that never ends', `DIRC\0\0\0\x04\x7f\0\0\0${'\x01'.repeat(200)}`],
])('%s with %s does not crash or hang', async (name, _, text) => {
  await expect(survives(PARSERS[name][1], text)).resolves.toBeUndefined();
});

test('a command that nests past the limit counts as unparsed, and a long list or chain does not', () => {
  const nested = (depth) => `${'echo "$('.repeat(depth)}a${')"'.repeat(depth)}`;
  const long = [' && ', ' | ', '; '].map((joint) => Array(500).fill('a').join(joint));
  expect([nested(10), ...long].map((line) => parseShellLine(line).isComplete)).toEqual([true, true, true, true]);
  expect(parseShellLine(nested(2000)).isComplete).toBe(false);
});
