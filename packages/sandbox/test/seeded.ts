import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { scratchDir } from '@agentworkforce/testkit/scratch';

export interface SeededRandom {
  below(limit: number): number;
  pick<T>(choices: readonly T[]): T;
  chance(probability: number): boolean;
}

/**
 * Checks one case for each seed from PROPERTY_SEED on, PROPERTY_CASES in all, each in a fresh copy of the template.
 * A failure names its seed, which alone repeats it.
 */
export async function forEachCase(
  quickCount: number,
  template: string,
  check: (random: SeededRandom, root: string) => Promise<void>,
): Promise<void> {
  const first = Number(process.env.PROPERTY_SEED ?? 1);
  const count = Number(process.env.PROPERTY_CASES ?? quickCount);
  const failures: string[] = [];
  for (let seed = first; seed < first + count && failures.length < 10; seed++) {
    const root = scratchDir();
    execFileSync('cp', ['-a', `${template}/.`, root]);
    try {
      await check(createRandom(seed), root);
      rmSync(root, { recursive: true });
    } catch (error) {
      failures.push(`PROPERTY_SEED=${seed} PROPERTY_CASES=1\n${(error as Error).message}`);
      console.error(failures.at(-1));
    }
    if (process.env.PROPERTY_CASES && (seed - first + 1) % 250 === 0)
      console.log(`${seed - first + 1} cases, ${failures.length} failed`);
    // Lets the test runner's messages through.
    await new Promise(setImmediate);
  }
  if (failures.length > 0) throw new Error(failures.join('\n\n'));
}

function createRandom(seed: number): SeededRandom {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit: number) => Math.floor(next() * limit);
  return { below, pick: (choices) => choices[below(choices.length)], chance: (probability) => next() < probability };
}
