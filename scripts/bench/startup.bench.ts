import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT, CLI, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { type BenchmarkSuite, formatComparison, measureMedians, runNode } from './timing.js';

const ROUNDS = 11;
const SAGE = {
  id: 'sage',
  extends: 'stoic-mentor',
  economy: { enabled: true },
  rhythm: { heartbeat: { enabled: true } },
  faculties: [{ name: 'reminder' }],
};
const SUITE = {
  personas: ['code-reviewer'],
  repeats: 20,
  cases: [{ id: 'one', prompt: 'Review.', checks: [{ answer: 'Done' }] }],
};

/** Commands that start no harness and make no network request, each with an optional setup command. */
const COMMANDS: (string | [timed: string, before: string])[] = [
  '--version',
  '--help',
  'list',
  'show code-reviewer --explain',
  'validate',
  'agent code-reviewer --dry-run',
  'run sage Hello --dry-run',
  'route review',
  'trust',
  'sources list',
  'harness check',
  'schema',
  'completion bash',
  'sessions list',
  'sessions show',
  'sessions diff',
  ['sessions apply', 'run debugger Go --review'],
  ['sessions undo', 'run debugger Go'],
  ['sessions discard', 'run debugger Go --review'],
  'sessions recover',
  'sessions gc',
  'create new-$n --extends code-reviewer',
  'import --overwrite',
  'export code-reviewer --to codex --out -',
  'export sage --to zip --out ../$n.zip',
  'export sage --to openpersona --out ../$n',
  'install core --overwrite',
  'update --check',
  ['uninstall @acme/personas', 'install $acme'],
  'search review --offline',
  'skills list',
  'skills prune',
  'pack init ../pack-$n',
  'pack check $acme',
  'contribute verifier --dry-run',
  'state read sage',
  'state write sage {"interests":{"tea":1}}',
  'memory store sage tea-$n',
  'memory search sage tea',
  'evolve-report sage',
  'fork sage --as sage-$n',
  'heartbeat sage --dry-run',
  'reminders list sage',
  'faculties sage',
  'drift sage',
  'usage',
  'economy deposit sage 1',
  'vitality score sage',
  'vitality report sage --out -',
  'canvas sage --out -',
  'eval report --html ../report.html',
  'eval recommend --dry-run',
  'switch sage',
  'acn-register sage --endpoint https://sage.example --gateway https://acn.example --dry-run',
];

/** Compares each command with bare Node startup, in a project with both built-in packs, sessions and eval results. */
export const suite: BenchmarkSuite = function* () {
  const testMachine = machine({
    project: { '.claude/agents/helper.md': '---\nname: helper\ntools: Read\n---\nHelp.\n', 'suite.yaml': SUITE },
  });
  testMachine.fakeHarness(
    `echo edit >> notes.txt; echo '{"type":"result","is_error":false,"result":"Done","total_cost_usd":0.01}'`,
  );
  let count = 0;
  const createCliRunner = (line: string) => (): void => {
    const words = line.replace('$n', String(count++)).split(' ');
    runNode(
      [CLI, ...words.map((word) => (word === '$acme' ? join(CHECKOUT, 'examples/acme-personas') : word))],
      testMachine,
    );
  };
  for (const line of ['install core', 'install souls']) createCliRunner(line)();
  const edited = `${PERSONAS}/verifier.json`;
  writeFiles(testMachine.project, { [`${PERSONAS}/sage.json`]: SAGE });
  for (const line of ['trust', 'eval run suite.yaml', 'run debugger Go']) createCliRunner(line)();

  for (const entry of COMMANDS) {
    const [line, before] = typeof entry === 'string' ? [entry] : entry;
    writeFiles(testMachine.project, {
      [edited]: { ...JSON.parse(readText(testMachine.project, edited)), description: 'Edited.' },
    });
    const [commandMs, bare] = measureMedians(
      ROUNDS,
      { run: createCliRunner(line), ...(before && { before: createCliRunner(before) }) },
      { run: () => runNode(['-e', '0'], testMachine) },
    );
    yield formatComparison(`\`${line}\``, commandMs, 'bare Node', bare);
  }
  rmSync(testMachine.root, { recursive: true, force: true });
};
