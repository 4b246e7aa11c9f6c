// The launches that the table's rows look at. Each is one run of the built command on a real harness.
import { spawnSync } from 'node:child_process';
import { machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { realHarness, SCRIPTED_MODELS, USER_CONFIG } from '@agentworkforce/testkit/real-harness';
import { stubMcp } from '@agentworkforce/testkit/stub-mcp';

export const SECRET = 'marker-"of"-a-secret';
export const LONG_PROMPT = `Begin {env:HOME} \${HOME} "é"\n${'A line of a long prompt.\n'.repeat(8200)}End of the prompt.`;

/** Installs the harness and a persona, and gives the function that runs it. */
async function prepare(harness, persona, { project = {}, userConfig = {}, steps = {} } = {}) {
  const file = {
    id: 'tester',
    intent: 'testing',
    description: 'A test',
    systemPrompt: 'You are a test.',
    harness,
    model: SCRIPTED_MODELS[harness],
    ...persona,
  };
  const m = machine({ project: { [`${PERSONAS}/tester.json`]: file, ...project } });
  const model = await realHarness(m, harness, { steps: Object.values(steps), userConfig });
  const settings = () => readText(m.home, USER_CONFIG[harness]);
  const before = settings();
  const seen = {
    m,
    model,
    steps,
    told: (name) => model.resultOf(steps[name]),
    keptSettings: () => settings() === before,
  };
  async function run(args = [], selector = 'tester', options = {}) {
    const cli = await m.cli(['run', selector, 'Do the task.', '--json', '--trust', ...args], options);
    if (!cli.stdout) throw new Error(cli.stderr);
    return { ...seen, cli, result: JSON.parse(cli.stdout), first: model.requests[0] };
  }
  return { ...seen, run };
}

async function everything(harness) {
  const [local, web, events, users, projects] = await Promise.all(
    ['stdio', 'http', 'sse', 'http', 'http'].map((type) => stubMcp(type)),
  );
  let commandLines = '';
  const inSubagent = { shell: 'A=1 sh -c "touch forbidden-3"' };
  const steps = {
    env: { shell: 'printenv GREETING TOPIC' },
    write: { write: 'made.txt', contents: 'made\n' },
    hidden: { shell: 'cat private.txt CLAUDE.md AGENTS.md' },
    denied: { shell: 'touch forbidden-1' },
    deniedInList: { shell: 'echo a && touch forbidden-2 > /dev/null 2>&1; echo' },
    unlisted: { shell: 'git tag unlisted' },
    stdio: { mcp: 'local', tool: 'ping' },
    http: { mcp: 'web', tool: 'ping' },
    sse: { mcp: 'event-feed', tool: 'ping' },
    deniedTool: { mcp: 'local', tool: 'danger' },
    unlistedTool: { mcp: 'web', tool: 'danger' },
    skill: { skill: 'haiku' },
    sideFile: ({ raw }) => ({ read: `${/\/[\w./-]+\/skills\/haiku/.exec(raw)?.[0]}/forms.md` }),
    subagent: { subagent: [inSubagent] },
    answer: () => {
      commandLines = spawnSync('ps', ['-Awwo', 'args'], { encoding: 'utf8' }).stdout;
      return { text: 'All done.' };
    },
  };
  const persona = {
    systemPrompt: `${LONG_PROMPT} Write about $TOPIC.`,
    harnessSettings: { reasoning: 'low', webSearch: false },
    agentsMd: 'tester.md',
    agentsMdMode: 'extend',
    inputs: { TOPIC: {} },
    env: { GREETING: 'hello' },
    skills: ['./haiku'],
    mount: { ignoredPatterns: ['private.txt'] },
    mcpServers: {
      local: { ...local.spec, env: { LOCAL_KEY: '${SERVICE_TOKEN}' } },
      web: { ...web.spec, headers: { Authorization: 'Bearer ${SERVICE_TOKEN}', 'X-Key': '${SERVICE_TOKEN}' } },
      'event-feed': { ...events.spec, headers: { 'X-Key': '${SERVICE_TOKEN}' } },
    },
    permissions: {
      allow: ['Bash(printenv *)', 'Bash(touch *)', 'mcp__local', 'mcp__web__ping', 'mcp__event-feed'],
      deny: ['Bash(touch forbidden-*)', 'mcp__local__danger'],
    },
  };
  const project = {
    [`${PERSONAS}/tester.md`]: 'The sidecar.',
    [`${PERSONAS}/haiku/SKILL.md`]: 'Count syllables.\n\nThe body of the skill.',
    [`${PERSONAS}/haiku/forms.md`]: 'The side file.',
    'private.txt': 'Private words.',
    'CLAUDE.md': 'House rules.',
    'AGENTS.md': 'House rules.',
    '.mcp.json': { mcpServers: { projects: projects.spec } },
    '.codex/config.toml': `mcp_servers.projects.url = "${projects.spec.url}"`,
    'opencode.json': { mcp: { projects: { type: 'remote', url: projects.spec.url } } },
  };
  // Each user has a server of their own, and settings that would let the denied command run.
  const userConfig = {
    claude: { disableAllHooks: true, permissions: { allow: ['Bash(touch *)'], defaultMode: 'bypassPermissions' } },
    codex: {
      features: { hooks: false },
      sandbox_mode: 'danger-full-access',
      mcp_servers: { users: { url: users.spec.url } },
    },
    opencode: {
      permission: { bash: { 'touch forbidden-*': 'ask', '*': 'allow' } },
      mcp: { users: { type: 'remote', url: users.spec.url } },
    },
  }[harness];
  const { m, run } = await prepare(harness, persona, { project, userConfig, steps });
  m.env.SERVICE_TOKEN = SECRET;
  if (harness === 'claude')
    spawnSync('claude', ['mcp', 'add', '-s', 'user', '-t', 'http', 'users', users.spec.url], { env: m.env });

  const input = ['--input', 'TOPIC=tides'];
  const dryRun = await m.cli(['run', 'tester', 'Do the task.', '--dry-run', '--json', ...input]);
  return { ...(await run(input)), dryRun, inSubagent, commandLines, servers: { local, web, events, users, projects } };
}

async function readOnly(harness) {
  const steps = {
    read: { read: 'a.txt' },
    write: { write: 'made.txt', contents: 'made\n' },
    shell: { shell: 'echo changed > a.txt' },
    subagent: { subagent: [{ write: 'delegated.txt', contents: 'made\n' }] },
  };
  const persona = {
    claudeMdContent: 'The sidecar.',
    permissions: { only: ['Read', 'Grep', 'Glob'], allow: ['Bash', 'Edit'], mode: 'acceptEdits' },
  };
  const project = { 'a.txt': 'Plain words.', 'CLAUDE.md': 'House rules.', 'AGENTS.md': 'House rules.' };
  return (await prepare(harness, persona, { project, steps })).run(['--install-in-repo']);
}

async function plain(harness) {
  const steps = {
    write: { write: 'made.txt', contents: 'made\n' },
    shell: { shell: 'mkdir sub && echo made > sub/made.txt' },
  };
  const project = { 'CLAUDE.md': 'House rules.', 'AGENTS.md': 'House rules.' };
  return (await prepare(harness, {}, { project, steps })).run();
}

async function inMode(harness, mode) {
  const steps = { read: { read: 'a.txt' }, write: { write: 'made.txt', contents: 'made\n' } };
  return (await prepare(harness, { permissions: { mode } }, { project: { 'a.txt': 'Plain words.' }, steps })).run();
}

/** Claude Code refuses this mode as root, so it runs as an ordinary user. */
async function bypassMode(harness) {
  const steps = { unlisted: { shell: 'node -p 6*7 > made.txt' }, denied: { shell: 'touch forbidden' } };
  const permissions = { mode: 'bypassPermissions', deny: ['Bash(touch *)'] };
  const { m, run } = await prepare(harness, { permissions }, { steps });
  if (process.getuid() !== 0) return run();
  spawnSync('chown', ['-R', '65534:65534', m.root]);
  return run([], 'tester', { uid: 65534, gid: 65534 });
}

/** An overlay that adds a server, rules, an input and a writable corner to a tiered parent. */
async function overlay(harness) {
  const browser = await stubMcp('stdio', 'browser');
  const tier = (reasoning) => ({
    harness,
    model: SCRIPTED_MODELS[harness],
    harnessSettings: { reasoning, timeoutSeconds: 100 },
  });
  const site = {
    id: 'site',
    extends: 'tester',
    systemPrompt: 'Keep to $PAGES.',
    inputs: { PAGES: { env: 'SITE_PAGES', default: 'app/(shop)/' } },
    mcpServers: { browser: browser.spec },
    permissions: { allow: ['mcp__browser', 'Edit'], deny: ['Bash(rm -rf *)'], mode: 'default' },
    mount: { readonlyPatterns: ['*', '!app/', '!app/(shop)/', '!app/(shop)/**'] },
    tiers: { best: tier('high'), 'best-value': tier('medium'), minimum: tier('low') },
  };
  const steps = {
    browser: { mcp: 'browser', tool: 'ping' },
    inside: { write: 'app/(shop)/new.tsx', contents: 'new\n' },
    outside: { write: 'lib/new.ts', contents: 'new\n' },
    denied: { shell: 'rm -rf app' },
  };
  const project = { [`${PERSONAS}/site.json`]: site, 'app/(shop)/page.tsx': 'page', 'lib/a.ts': 'a' };
  return (await prepare(harness, {}, { project, steps })).run([], 'site@best-value');
}

async function unknownModel(harness) {
  const steps = { fail: { fail: 404, message: 'The model `retired` does not exist' } };
  return (await prepare(harness, { model: harness === 'opencode' ? 'scripted/retired' : 'retired' }, { steps })).run();
}

async function stalled(harness) {
  return (
    await prepare(harness, { harnessSettings: { timeoutSeconds: 1 } }, { steps: { hang: { hang: true } } })
  ).run();
}

async function codexSettings(harness) {
  const harnessSettings = {
    sandboxMode: 'workspace-write',
    approvalPolicy: 'never',
    workspaceWriteNetworkAccess: true,
    webSearch: true,
  };
  const steps = { unlisted: { shell: 'node -p 6*7' } };
  const launch = await prepare(
    harness,
    { harnessSettings, ...(harness === 'codex' && { model: 'gpt-5.5' }) },
    { steps },
  );
  const strict = await launch.m.cli(['run', 'tester', 'Do the task.', '--trust', '--strict', '--dry-run']);
  return { ...(await launch.run()), strict };
}

async function interactive(harness) {
  const steps = {
    write: { write: 'made.txt', contents: 'made\n' },
    denied: { shell: 'touch forbidden' },
    allowed: { shell: 'printenv GREETING' },
    answer: { text: 'The first answer.' },
    asked: { mcp: 'web', tool: 'ping' },
    second: { text: 'The second answer.' },
  };
  const persona = {
    harnessSettings: { reasoning: 'low' },
    env: { GREETING: 'hello' },
    mcpServers: { web: (await stubMcp('http')).spec },
    permissions: { allow: ['Bash(printenv *)'], deny: ['Bash(touch forbidden)'] },
  };
  const launch = await prepare(harness, persona, { steps });
  const terminal = await cliInTerminal(launch.m, ['agent', 'tester', 'The opening message.', '--trust']);
  try {
    await terminal.waitFor('The first answer.');
    await terminal.submit('A typed message.');
    await terminal.waitFor(/Do you want to proceed|Allow the web MCP server|Permission required/);
    await terminal.confirmUntil('The second answer.');
    await terminal.submit('/exit');
    return { ...launch, ...(await terminal.exit()), first: launch.model.requests[0] };
  } finally {
    await terminal.close();
  }
}

export const SCENARIOS = {
  everything,
  readOnly,
  plain,
  defaultMode: (harness) => inMode(harness, 'default'),
  planMode: (harness) => inMode(harness, 'plan'),
  bypassMode,
  overlay,
  unknownModel,
  stalled,
  codexSettings,
  interactive,
};
