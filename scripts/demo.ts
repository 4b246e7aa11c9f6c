// Runs a persona on a real harness, in a sample repository, against a scripted model. Usage: pnpm demo [harness]
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, git, machine, PERSONAS } from '@agentworkforce/testkit';
import { HARNESSES, realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';

const harness = HARNESSES.find((name) => name === (process.argv[2] ?? 'claude'));
if (!harness) {
  console.error(`Usage: pnpm demo [${HARNESSES.join(' | ')}]`);
  process.exit(2);
}
if (!existsSync(CLI)) await import('./build.js');

const persona = {
  id: 'changelog-writer',
  intent: 'documentation',
  description: 'Keeps the changelog.',
  systemPrompt: 'Keep the changelog up to date.',
  mount: { ignoredPatterns: ['.env'] },
  permissions: { deny: ['Bash(git push *)'] },
};
const steps = {
  hidden: { shell: 'cat .env' },
  blocked: { shell: 'echo pushing && git push --force' },
  edit: { write: 'CHANGELOG.md', contents: '# Changelog\n\n- Greet people by name.\n' },
  answer: { text: 'I wrote the changelog.' },
};
const sample = machine({
  project: {
    [`${PERSONAS}/${persona.id}.json`]: persona,
    '.env': 'PAYMENT_KEY=made-up-for-the-demo\n',
    'greet.js': 'export const greet = (name) => `Hello, ${name}`;\n',
  },
});

try {
  const model = await realHarness(sample, harness, { steps: Object.values(steps) });
  const args = ['run', persona.id, 'Write the changelog.', '--harness', harness, '--model', SCRIPTED_MODELS[harness]];
  console.log(`This demo runs the real ${harness} program in a sample repository. The model is scripted:`);
  console.log('a local server plays fixed replies, so no account is needed and nothing is sent anywhere.');
  printSection('The persona', JSON.stringify(persona, null, 2));

  const run = await sample.cli(args);
  printSection(
    `$ agentworkforce ${args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ')}`,
    `${run.stderr}\n${run.stdout}`,
  );
  if (run.exitCode !== 0) throw new Error(`the run ended with status ${run.exitCode}`);

  const findMatchingLine = (pattern: RegExp, text: string): string => pattern.exec(text)?.[0] ?? text;
  const envState = existsSync(join(sample.project, '.env')) ? 'is in the repository' : 'is gone from the repository';
  printSection(
    `1. A hidden file. .env ${envState}; the agent ran \`${steps.hidden.shell}\` and got:`,
    findMatchingLine(/cat: .*/, model.resultOf(steps.hidden)),
  );
  printSection(
    `2. A blocked command. The agent ran \`${steps.blocked.shell}\` and got:`,
    findMatchingLine(/Blocked by .*/, model.resultOf(steps.blocked)),
  );
  git(sample.project, 'add', '--intent-to-add', '.');
  printSection('3. An edit that arrived. `git diff` in the real repository:', git(sample.project, 'diff'));
} finally {
  rmSync(sample.root, { recursive: true, force: true });
}

function printSection(title: string, text: string): void {
  console.log(`\n${title}\n\n${text.trim().replace(/^/gm, '    ')}`);
}
