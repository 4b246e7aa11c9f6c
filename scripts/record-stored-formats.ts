// Records what the built CLI stores, as the fixture of a release: `tsx --conditions=source <this file> <output file>`.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, writeFiles } from '@agentworkforce/testkit';
import { serializeMachine } from '@agentworkforce/testkit/snapshot';
import { hostRepository } from '@agentworkforce/testkit/stand-ins';

const [outputFile] = process.argv.slice(2);
if (!outputFile) throw new Error('expected the output file as the only argument');

const RESULT_EVENT = JSON.stringify({
  type: 'result',
  subtype: 'success',
  result: 'Done.',
  session_id: 'conversation-1',
  modelUsage: { 'claude-sonnet-4-6': { inputTokens: 80, outputTokens: 10, costUSD: 0.25 } },
});
const BASE_FIELDS = { harness: 'claude', model: 'claude-sonnet-4-6', systemPrompt: 'Work.' };
const SOUL_FIELDS = {
  soul: { identity: { personaName: 'Mentor', bio: 'A mentor.' }, character: { personality: 'Calm' } },
  evolution: { instance: { enabled: true } },
  rhythm: { heartbeat: { enabled: true } },
};

const user = machine({
  home: {
    [`${PERSONAS}/worker.json`]: {
      id: 'worker',
      ...BASE_FIELDS,
      economy: { enabled: true },
      mount: { ignoredPatterns: ['secret.txt'], readonlyPatterns: ['readonly.txt'] },
    },
    [`${PERSONAS}/mentor.json`]: { id: 'mentor', ...BASE_FIELDS, ...SOUL_FIELDS },
    '.agentworkforce/workforce/config.json': { version: 1, prices: { local: { input: 1, output: 2 } } },
  },
  project: {
    '.gitignore': 'node_modules\nout\n',
    'settled.txt': 'original\n',
    'held.txt': 'original\n',
    'interrupted.txt': 'original\n',
    'readonly.txt': 'original\n',
    'secret.txt': 'hidden\n',
    'evals/suite.json': {
      personas: ['worker'],
      tiers: ['minimum'],
      cases: [{ id: 'answer', prompt: 'Answer.', checks: [{ answer: 'Done' }] }],
    },
    [`${PERSONAS}/team.json`]: {
      id: 'team',
      ...BASE_FIELDS,
      env: { STAGE: 'test' },
      permissions: { allow: ['Bash(npm test)'] },
      skills: ['https://example.invalid/acme/skills.git#lint'],
      economy: { enabled: true },
    },
  },
});
writeFiles(user.project, { 'node_modules/library/index.js': 'module.exports = 1;\n' });
hostRepository(user, 'https://example.invalid/acme/skills', {
  'lint/SKILL.md': '---\nname: lint\ndescription: Lints.\n---\nRun the linter.\n',
});

async function runCli(...args: string[]): Promise<void> {
  const { exitCode, stderr } = await user.cli(args);
  if (exitCode !== 0) throw new Error(`${args.join(' ')} exited with ${exitCode}: ${stderr}`);
}

function runWorker(script: string, ...flags: string[]): Promise<void> {
  user.fakeHarness(`${script}\necho '${RESULT_EVENT}'`);
  return runCli('run', 'worker', 'Work.', '--no-guard', ...flags);
}

await runCli('install', 'souls', '--persona', 'life-assistant');
await runCli('skills', 'fetch', 'team');
await runCli('trust', 'team');
await runCli('economy', 'deposit', 'worker', '20');
await runCli('economy', 'deposit', 'team', '7');
await runCli('state', 'write', 'mentor', '{"mood": {"current": "glad"}, "selfNarrative": "We met."}');
await runCli('memory', 'store', 'mentor', 'The user drinks green tea.');
await runCli('memory', 'store', 'life-assistant', 'The user owns a bicycle.');
await runCli('reminders', 'add', 'mentor', '2099-05-01T09:00:00Z', 'Renew the certificate');
await runCli('switch', 'mentor');
await runCli('switch', 'worker', '--summary', 'The release is next.');
await runWorker(
  `echo agent > settled.txt; git commit -qm settled settled.txt; chmod +w readonly.txt; echo rejected > readonly.txt
  mkdir -p out/reports; echo report > out/reports/1.md`,
);
await runCli('eval', 'run', 'evals/suite.json', '--no-guard');
await runWorker('git checkout -qb review; echo agent > held.txt; git commit -qm held held.txt', '--review');

// The launcher is stopped first, so that the edit stays in the mirror.
const script = 'kill -STOP $PPID; echo agent > interrupted.txt; git tag interrupted; kill -KILL $PPID';
user.fakeHarness(script);
await user.cli(['run', 'worker', 'Work.', '--no-guard']);

rmSync(join(user.home, '.gitconfig'));
// A staged hook script is a copy of the CLI's own code, not a stored format.
writeFileSync(outputFile, serializeMachine(user, ['home', 'project']).replace(/^{"path":"[^"]*\.cjs".*\n/gm, ''));
rmSync(user.root, { recursive: true });
