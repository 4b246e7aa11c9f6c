import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, type Files, type Machine, machine, PERSONAS } from '@agentworkforce/testkit';
import { createFlatPersona } from './existing-product.js';
import { type BenchmarkSuite, formatComparison, measureMedians, runNode, type TimedJob } from './timing.js';

const ROUNDS = 15;
const AGENT = '.claude/agents/agent-1.md';

export const suite: BenchmarkSuite = async function* () {
  const [few, many] = [createAgentMachine(10), createAgentMachine(1000)];
  const createCliJob = (testMachine: Machine, ...args: string[]): TimedJob => ({
    run: () => runNode([CLI, ...args], testMachine),
  });
  const createImportJob = (testMachine: Machine): TimedJob => ({
    ...createCliJob(testMachine, 'import', '--user'),
    before: () => rmSync(join(testMachine.home, PERSONAS), { recursive: true, force: true }),
  });

  for (const [testMachine, size] of [
    [few, '10'],
    [many, '1,000'],
  ] as const) {
    const [picker, list] = await measureTimeToOutput(testMachine, [[], 'Enter launch'], [['list'], 'PERSONA']);
    yield formatComparison(
      `the picker's first screen, ${size} personas`,
      picker ?? 0,
      '`list` on a terminal',
      list ?? 0,
    );
  }
  const [route, list] = measureMedians(
    ROUNDS,
    createCliJob(many, 'route', 'review persona 500'),
    createCliJob(many, 'list'),
  );
  yield formatComparison('`route`, 1,000 personas', route, '`list`', list);
  const [file, persona] = measureMedians(
    ROUNDS,
    createCliJob(few, 'agent', AGENT, '--dry-run'),
    createCliJob(few, 'agent', 'persona-1', '--dry-run'),
  );
  yield formatComparison('`agent ./file --dry-run`', file, 'a persona', persona);
  const [thousand, ten] = measureMedians(5, createImportJob(many), createImportJob(few));
  yield formatComparison('`import`, 1,000 agents', thousand, '10 agents', ten);
  for (const { root } of [few, many]) rmSync(root, { recursive: true, force: true });
};

function createAgentMachine(count: number): Machine {
  const project: Files = {};
  for (let n = 0; n < count; n++) {
    project[`${PERSONAS}/persona-${n}.json`] = createFlatPersona(`persona-${n}`);
    project[`.claude/agents/agent-${n}.md`] =
      `---\nname: agent-${n}\ndescription: Use when: part ${n} changes\ntools: Read, Grep\n---\n${'Review it.\n'.repeat(300)}`;
  }
  return machine({ project });
}

/** Returns, for each job, the median milliseconds until its `text` appears on a pseudo-terminal. */
async function measureTimeToOutput(testMachine: Machine, ...jobs: [args: string[], text: string][]): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, [args, text]] of jobs.entries()) {
      const line = [process.execPath, CLI, ...args].map((word) => `'${word}'`).join(' ');
      const start = performance.now();
      const child = spawn('script', ['-qfc', `exec ${line}`, '/dev/null'], {
        cwd: testMachine.project,
        env: testMachine.env,
      });
      const closed = once(child, 'close');
      let output = '';
      for await (const chunk of child.stdout) {
        if (output.includes(text)) continue;
        output += chunk;
        if (!output.includes(text)) continue;
        times[index]?.push(performance.now() - start);
        child.stdin.on('error', () => {}).write('\x03');
      }
      await closed;
      if (!output.includes(text)) throw new Error(`no "${text}" in:\n${output}`);
    }
  }
  return times.map((list) => list.sort((a, b) => a - b)[list.length >> 1] ?? 0);
}
