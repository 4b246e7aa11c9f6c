import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { readMemories, searchMemories, soulPersona } from '@agentworkforce/soul';
import { CHECKOUT, CLI, type Machine, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { loadCatalog, resolveSelector } from '@agentworkforce/workload-router';
import { type BenchmarkSuite, formatComparison, formatMs, measureMedians, runNode, type TimedJob } from './timing.js';

const ROUNDS = 31;
const HOOK_CALLS = 60;
const READ_DELAY_MS = 100;
const WORDS =
  'green tea bicycle sister garden piano deadline Lisbon allergy marathon novel budget dentist chess rain'.split(' ');

export const suite: BenchmarkSuite = async function* () {
  const companion = JSON.parse(readText(CHECKOUT, 'packages/personas-core/souls/curious-companion.json'));
  const rules = {
    mustMatch: ['(?i)verdict'],
    mustNotMatch: ['(?i)great question'],
    requiredSections: ['Verdict'],
    maxWords: 400,
    language: 'en',
  };
  const testMachine = machine({
    home: {
      [`${PERSONAS}/plain.json`]: { id: 'plain', systemPrompt: 'Be a companion.' },
      [`${PERSONAS}/soul.json`]: { ...companion, id: 'soul' },
      [`${PERSONAS}/elder.json`]: { ...companion, id: 'elder' },
      [`${PERSONAS}/watched.json`]: { id: 'watched', systemPrompt: 'Review.', drift: { enabled: true, rules } },
    },
  });
  testMachine.fakeHarness();
  const catalog = loadCatalog({ cwd: testMachine.project, env: testMachine.env });
  const seedMemories = (id: string, count: number) => {
    const persona = soulPersona(resolveSelector(catalog, id), catalog.locations);
    writeFiles(persona.folder, {
      'memories.jsonl': Array.from({ length: count }, (_, n) => createMemoryLine(n)).join(''),
    });
    return persona;
  };
  seedMemories('soul', 100);
  const elder = seedMemories('elder', 10_000);

  const createCliJob = (...args: string[]): TimedJob => ({ run: () => runNode([CLI, ...args], testMachine) });
  const [plain, soul, largeMemory, withPrompt] = measureMedians(
    ROUNDS,
    createCliJob('agent', 'plain'),
    createCliJob('agent', 'soul'),
    createCliJob('agent', 'elder'),
    createCliJob('agent', 'elder', 'Where did I have green tea in Lisbon?'),
  );
  yield [
    'launch with a soul and 100 memories',
    formatMs(soul),
    'no soul',
    formatMs(plain),
    `${formatMs(soul - plain)} more`,
  ];
  yield [
    'launch with a soul and 10,000 memories',
    formatMs(largeMemory),
    'no soul',
    formatMs(plain),
    `${formatMs(largeMemory - plain)} more`,
  ];
  yield [
    'the same, with an opening message',
    formatMs(withPrompt),
    'no soul',
    formatMs(plain),
    `${formatMs(withPrompt - plain)} more`,
  ];

  const search = { run: () => searchMemories(readMemories(elder), 'green tea in Lisbon') };
  const [inProcess, command, bare] = measureMedians(
    ROUNDS,
    search,
    createCliJob('memory', 'search', 'elder', 'green tea in Lisbon'),
    {
      run: () => runNode(['-e', '0'], testMachine),
    },
  );
  yield formatComparison('reading and searching 10,000 memories', inProcess, 'bare Node', bare);
  yield formatComparison('`memory search`, 10,000 memories', command, 'bare Node', bare);
  for (const [name, time] of await measureHookLatency(testMachine))
    yield formatComparison(name, time, 'a hook that starts bare Node', bare);
  rmSync(testMachine.root, { recursive: true, force: true });
};

function createMemoryLine(n: number): string {
  const content = `On day ${n} the user spoke of ${[1, 3, 7, 11].map((step) => WORDS[Math.floor(n / step) % WORDS.length]).join(' and ')}.`;
  const timestamp = new Date(Date.now() - n * 3_600_000).toISOString();
  return `${JSON.stringify({ version: 1, id: `mem_${n}`, type: 'general', tags: [], importance: (n % 10) / 10, content, timestamp })}\n`;
}

/** Measures the round-trip time of Claude Code's hook requests during a launch, with one connection per request. */
async function measureHookLatency(testMachine: Machine): Promise<[string, number][]> {
  const harness = testMachine.fakeHarness(
    `cat "$(printf '%s\\n' "$@" | grep settings.json)" > "$HOME/settings"; echo ready; read done`,
  );
  const launch = testMachine.cli(['agent', 'watched'], { stdin: 'pipe' });
  await once(launch.stdout, 'data');
  const { url } = JSON.parse(readText(join(testMachine.home, 'settings'))).hooks.Stop[0].hooks[0];
  const headers = { authorization: `Bearer ${harness.call()?.env.AGENTWORKFORCE_ENDPOINT_TOKEN}` };
  const agent = new Agent({ keepAlive: false });
  const post = async (body: object): Promise<number> => {
    const start = performance.now();
    const [response] = await once(
      request(url, { method: 'POST', headers, agent }).end(JSON.stringify({ session_id: 'c', ...body })),
      'response',
    );
    await text(response);
    if (response.statusCode !== 200) throw new Error(`expected hook status 200, got ${response.statusCode}`);
    return performance.now() - start;
  };
  const [stops, prompts]: [number[], number[]] = [[], []];
  for (let n = 0; n < HOOK_CALLS; n++) {
    prompts.push(await post({ hook_event_name: 'UserPromptSubmit' }));
    stops.push(await post({ hook_event_name: 'Stop', last_assistant_message: `${WORDS.join(' ')}.\n`.repeat(20) }));
    // Simulates the user's reading time, during which the reply is scored.
    await pause(READ_DELAY_MS);
  }
  launch.stdin?.end('\n');
  await launch;
  const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0;
  return [
    ["Claude Code's hook after a 300-word reply, with five rules, `language` among them", median(stops)],
    ['the same, the first of a launch', stops[0] ?? 0],
    ["Claude Code's hook before a prompt", median(prompts)],
  ];
}
