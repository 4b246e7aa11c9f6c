const SERVERS = {
  a: { type: 'stdio', command: 'a', args: ['--token=abcdefgh', '${PORT:-80}'], env: { API_KEY: 'abcdefgh' } },
  b: { type: 'http', url: 'https://me:pw@b.example/?key=abcdefgh', headers: { Authorization: 'Bearer ${B}' } },
};

export const PERSONA = {
  id: 'a',
  extends: ['persona-maker'],
  description: 'Reviews.',
  tags: ['review'],
  systemPrompt: 'Review $PLACE and ${PLACE}.',
  inputs: { PLACE: { default: 'src' } },
  env: { MODE: '${PLACE}' },
  skills: ['acme/lint@1.0.0', { id: 'b', source: 'https://github.com/acme/skills#b' }],
  mcpServers: SERVERS,
  permissions: { deny: ['Bash(git push *)', 'Read(./.env)'], only: ['Read', 'Bash'], mode: 'default' },
  mount: { ignoredPatterns: ['*.env'] },
  tiers: { best: { harness: 'codex', model: 'a/b', harnessSettings: { reasoning: 'high' } } },
  baseArguments: { temperature: 1 },
  argumentPresets: [{ name: 'default' }, { name: 'b', overrides: { place: 'lib' } }],
};

export const SOUL = {
  id: 'a',
  soul: { identity: { personaName: 'Sage' }, character: { personality: 'calm', behaviorGuide: '- Never pretend.' } },
  evolution: { instance: { enabled: true, boundaries: { immutableTraits: ['honest'], minFormality: -2 } } },
  drift: { rules: { mustMatch: ['^a+'], requiredSections: ['Summary'] } },
};

export const YAML_PERSONA =
  'id: a\nsystemPrompt: |\n  Review.\npermissions: &p\n  deny: ["Bash(rm *)"] # no\ntiers:\n  best: { model: a }\ntags:\n  - a\n';

export const CLAUDE_AGENT = {
  name: 'a',
  description: 'Reviews.',
  tools: 'Read, Bash(git log:*), Agent(a, b), mcp__a__find',
  disallowedTools: ['Write'],
  model: 'opus',
  effort: 'max',
  permissionMode: 'plan',
  skills: 'style',
  mcpServers: [SERVERS, 'c'],
};

export const LOOSE_AGENT =
  '---\nname: a\ndescription: Use when: it fails\n<example>\nuser: "b"\n</example>\ntools:\n  - Read\n---\n\nDo the job.\n';

export const OPENCODE_CONFIG = {
  model: 'a/b',
  permission: { bash: { '*': 'ask', 'git *': 'allow' }, read: { '*.env': 'deny' } },
  mcp: { a: { type: 'local', command: ['a', '{env:B}'], environment: { A: 'b' } }, b: { url: 'https://b.example' } },
  agent: {
    a: { prompt: 'Go {env:A}', temperature: 1, tools: { write: false }, permission: { skill: { a: 'allow' } } },
  },
};

export const CODEX_AGENT =
  'name = "a"\ndeveloper_instructions = """Go."""\nsandbox_mode = "read-only"\nskills.config = [{ path = "a" }]\n[mcp_servers.a]\ncommand = "a"\nargs = ["b"]\nenv = { A = "b" }\nenabled_tools = ["c"]\n[profiles.b]\nmodel = "c"\n';

export const CLEVER_AGENT = {
  name: 'a',
  actor: 'openai/gpt',
  color: 'red',
  base_arguments: { max_tokens: 9 },
  scoped_projects: ['a'],
  cycle_order: 1,
  argument_presets: [{ name: 'default', display: 'A', overrides: {} }],
};

export const OPENPERSONA = {
  soul: { identity: { personaName: 'A', slug: 'a', bio: 'b' }, character: { personality: 'c', speakingStyle: 'd' } },
  body: { runtime: { framework: 'openclaw' } },
  faculties: [{ name: 'voice' }],
  skills: [{ name: 'a', install: 'clawhub:a' }],
  additionalAllowedTools: ['Bash(npm:*)'],
  evolution: { instance: { enabled: true } },
  rhythm: { heartbeat: { enabled: true, maxDaily: 3 } },
};

export const COMMANDS = [
  'A=1 git push origin "$(cat a)" | tee b > c && cd d; rm -rf e',
  "env -i sh -c 'sed -i s/a/b/ c' <<EOF\n$a\nEOF",
  'if a; then for b in c; do (d) || { e; }; done; fi',
  'apply_patch <<E\n*** Update File: a\nE',
  'sed -n 1,2p a',
];

export const EVENTS = {
  claude: [
    { type: 'system', session_id: 'c', mcp_servers: [{ name: 'a', status: 'failed' }] },
    {
      type: 'assistant',
      message: { content: [{ type: 'tool_use', id: 'a', name: 'mcp__a', input: {} }, { text: 'b' }] },
    },
    { type: 'user', message: { content: [{ tool_use_id: 'a', content: '<tool_use_error>a' }] } },
    {
      type: 'result',
      result: 'Done.',
      modelUsage: { a: { inputTokens: 1 } },
      permission_denials: [{ tool_name: 'Bash', tool_use_id: 'a', tool_input: { command: 'a' } }],
    },
  ],
  codex: [
    { type: 'item.started', item: { type: 'mcp_tool_call', server: 'a', tool: 'b', arguments: {} } },
    {
      type: 'item.completed',
      item: { type: 'agent_message', text: 'a', aggregated_output: 'b', changes: [{ path: 'a' }] },
    },
    { type: 'turn.completed', usage: { input_tokens: 1 } },
  ],
  opencode: [
    {
      type: 'tool_use',
      sessionID: 's',
      part: { tool: 'apply_patch', state: { input: { patchText: '*** Add File: a' } } },
    },
    {
      type: 'step_finish',
      part: { cost: 1, tokens: { input: 1, output: 1, reasoning: 0, cache: { read: 0, write: 0 } } },
    },
    { type: 'error', error: { data: { message: 'a' } } },
  ],
};

export const LAUNCH = {
  version: 1,
  startedAt: '2026-01-01T00:00:00Z',
  durationMs: 1,
  model: 'a',
  spent: [{ model: 'a', inputTokens: 1, outputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 0, costUsd: null }],
  tags: { persona: 'a', personaTier: 'best' },
};

export const CLAUDE_SETTINGS = JSON.stringify({
  permissions: {
    allow: ['Bash(ls:*)'],
    ask: ['Edit(/a/**)'],
    deny: ['Read(*.env)', 'Read(!a.env)'],
    defaultMode: 'plan',
  },
  sandbox: { enabled: true, filesystem: { denyRead: ['~/a'] } },
  hooks: {
    PreToolUse: [{ matcher: 'Edit|Write', hooks: [{ type: 'command', command: 'a', args: ['b'], timeout: 5 }] }],
  },
});

export const CODEX_RULES = 'A = ["git"] # a\nprefix_rule(pattern = A + [["push", \'pull\']], decision = "prompt")\n';

export const CODEX_PROJECT = `developer_instructions = "A"
default_permissions = "a"
permissions.a = { extends = ":workspace", filesystem = { "/a" = "deny", ":workspace_roots" = { b = "read" } } }
mcp_servers.a = { command = "a", disabled_tools = ["b"] }
hooks.Stop = [{ hooks = [{ type = "command", command = "a" }] }]
`;

export const OPENCODE_PROJECT = JSON.stringify({
  instructions: ['*.md'],
  permission: { bash: { '*': 'ask', 'ls *': 'allow' }, external_directory: 'deny', a_b: 'deny' },
  mcp: { a: { type: 'local', command: ['a'] } },
  command: { a: { template: 'A' } },
  agent: { a: { description: 'A', prompt: 'A', tools: { edit: false } } },
});

export const RULE_FILE = '---\nname: a\n---\nSee @../../a.md, `@b` and <!-- @c -->.\n\n```\n@d\n```\n\n    @e\n';
