import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ruleFault } from '@agentworkforce/harness-kit';
import { importPersonas } from '@agentworkforce/packs';
import { planLaunch } from '@agentworkforce/session';
import { git, machine, PERSONAS, scratchDir, writeFiles } from '@agentworkforce/testkit';
import * as router from '@agentworkforce/workload-router';
import { readLastChoice } from '@agentworkforce/workload-router/last-choice';
import { routeTask } from '@agentworkforce/workload-router/route-task';
import { ADAPTERS } from '../../../harness-kit/src/adapters.js';
import { readUserConfig } from '../../../harness-kit/src/codex/user-config.js';
import { latestConversation } from '../../../harness-kit/src/journal.js';
import { decideCall } from '../../../harness-kit/src/permissions/decide.js';
import { readEventLine } from '../../../harness-kit/src/run/read-event.js';
import { planSkills } from '../../../harness-kit/src/skills.js';
import { planFor } from '../../../harness-kit/test/launch.js';
import { summarizeUsage } from '../../../ledger/src/summary.js';
import { findTextSecrets } from '../../../packs/src/authoring/secrets.js';
import { unpackTarball } from '../../../packs/src/fetching/tarball.js';
import { unzip, zip } from '../../../packs/src/formats/zip.js';
import { mergeFile } from '../../../packs/src/installed/merge.js';
import { readPack } from '../../../packs/src/pack/read-pack.js';
import { parsePackSource } from '../../../packs/src/pack/source.js';
import { findSkill } from '../../../packs/src/skills/find-skill.js';
import { replaceBlocks } from '../../../presence/src/openclaw/blocks.js';
import { Json5Text } from '../../../presence/src/openclaw/json5-text.js';
import { readLog } from '../../../sandbox/src/disk/stored.js';
import { readIndex } from '../../../sandbox/src/git/index-file.js';
import { locateRepo } from '../../../sandbox/src/git/repo.js';
import { readDotfiles } from '../../../sandbox/src/rules/dotfiles.js';
import { createMatcher } from '../../../sandbox/src/rules/patterns.js';
import { checkReply } from '../../../soul/src/drift/check-reply.js';
import { readMemories } from '../../../soul/src/memory/memories.js';
import { parseTime } from '../../../soul/src/rhythm/clock.js';
import { readNarrative } from '../../../soul/src/state/narrative.js';
import * as samples from './samples.js';

const m = machine({ project: { 'a.txt': 'a', 'src/b.txt': 'b', 'src/c.txt': 'c' } });
const HARNESSES = Object.keys(ADAPTERS);
const POLICY = {
  allow: ['Bash(npm test *)'].map(router.parseRule),
  deny: ['Bash(curl * | sh)', 'Read(**/.env)', 'Edit(/docs/**)', 'WebFetch(domain:*.example)'].map(router.parseRule),
  ask: ['Bash(git push *)'].map(router.parseRule),
  mode: 'acceptEdits',
  refusesAsks: true,
  ...{ workRoot: m.project, readable: m.bin, home: m.home, offLimits: '/real', servers: {} },
};

/** A parser of a file. Each has a home and a project of its own, in which `name` is written. */
function ofFile(name, read, others = {}) {
  const root = scratchDir();
  const place = { cwd: join(root, 'project'), env: { HOME: join(root, 'home') } };
  for (const dir of ['project/.git', 'home']) mkdirSync(join(root, dir), { recursive: true });
  writeFiles(root, others);
  return (text) => {
    writeFiles(root, { [name]: text });
    return read(join(root, name), place);
  };
}

const ofBytes = (parse) => (text) => parse(Buffer.from(text, 'latin1'));
const validated = (_, place) => router.validateCatalog(router.loadCatalog(place), ruleFault).problems;
const problemsOf = async (paths, place) => (await importPersonas(paths, { ...place, dryRun: true })).problems;
const imported = (name) => ofFile(`project/${name}`, (path, place) => problemsOf([path], place));
const framed = (parse) => (text) => parse(text.startsWith('{') ? `---\n${text}\n---\nGo.` : text);
const soulIn = (path) => ({ folder: join(path, '..'), otherStores: [], warn() {} });
const judged = (tool, subject, policy = POLICY) => void decideCall({ tool, subject, cwd: m.project }, policy);

function indexOf(version) {
  git(m.project, 'update-index', `--index-version=${version}`);
  return readFileSync(join(m.project, '.git/index'), 'latin1');
}

function eventReader(harness) {
  return (line) => {
    const transcript = {
      output: '',
      usage: null,
      denials: new Map(),
      pending: new Map(),
      spending: new Map(),
      warnings: [],
      emit() {},
    };
    readEventLine(line, transcript, { harness });
  };
}

function planned(path, place) {
  const problems = validated(path, place);
  const { selection } = router.resolveSelector(router.loadCatalog(place), 'a', { installed: ['claude'] });
  for (const harness of HARNESSES)
    planFor(m, harness, { ...selection, runtime: { ...selection.runtime, harness } }, { env: { ...m.env, B: 'b' } });
  return problems;
}

function unpacking(unpack) {
  return ofBytes(
    ofFile('archive', async (path) => {
      rmSync(`${path}-out`, { recursive: true, force: true });
      await unpack(path, `${path}-out`);
    }),
  );
}

/** A parser of a project's harness configuration, with every component loaded. */
function ofProjectFile(name) {
  const persona = { [`home/${PERSONAS}/a.json`]: { id: 'a', projectConfig: 'all' }, 'project/a.md': 'A' };
  return ofFile(
    `project/${name}`,
    (_, place) => Promise.all(HARNESSES.map((harness) => planLaunch('a', { ...place, harness }))).then(() => []),
    persona,
  );
}

const HOME = 'home/.agentworkforce/workforce';
const SKILL = '---\nname: a\ndescription: >\n  About "a"\nlicense: b\n---\n# A\nGo.\n';

/** Each parser with samples that it takes. One that reports problems, where another would throw, returns them. */
export const PARSERS = {
  'a persona in JSON': [[samples.PERSONA], ofFile(`project/${PERSONAS}/a.json`, planned)],
  "Claude Code's project settings": [[samples.CLAUDE_SETTINGS], ofProjectFile('.claude/settings.json')],
  'imported settings': [[samples.CLAUDE_SETTINGS], imported('settings.json')],
  "Codex's rules": [[samples.CODEX_RULES], ofProjectFile('.codex/rules/a.rules')],
  "Codex's project config": [[samples.CODEX_PROJECT], ofProjectFile('.codex/config.toml')],
  "OpenCode's project config": [[samples.OPENCODE_PROJECT], ofProjectFile('opencode.json')],
  'an instruction file': [[samples.RULE_FILE], ofProjectFile('.claude/rules/a.md')],
  'a persona in YAML': [[samples.YAML_PERSONA, samples.SOUL], ofFile(`project/${PERSONAS}/a.yaml`, validated)],
  'the config': [[{ personaDirs: [], profile: 'default' }], ofFile(`${HOME}/config.json`, validated)],
  'a routing profile': [
    [{ extends: 'default', intents: { a: { tier: 'best' } }, harnesses: ['codex'], models: { codex: { best: 'a' } } }],
    ofFile(`${HOME}/routing-profiles/a.json`, validated, { [`${HOME}/config.json`]: { profile: 'a' } }),
  ],
  'the lock': [
    [{ version: 1, packs: { a: { source: 'a', files: { '__assets/a/b': 'a'.repeat(64) } } } }],
    ofFile('lock.json', (path) => void router.readLock(path)),
  ],
  "the picker's choice": [
    [{ version: 1, choices: [{ project: '/a', persona: 'a', tier: 'best' }] }],
    ofFile('picker.json', (path) => void readLastChoice({ home: join(path, '..') })),
  ],
  "a pack's manifest": [
    [{ name: 'a', version: '1.0.0', repository: { url: 'https://a@b.example/c' }, agentworkforce: { personas: 'p' } }],
    ofFile('package.json', (path) => void readPack(join(path, '..'), 'a'), { 'p/a.json': { id: 'a' } }),
  ],
  'a Claude Code agent': [[samples.CLAUDE_AGENT, samples.LOOSE_AGENT], framed(imported('.claude/agents/a.md'))],
  'an OpenCode agent': [[samples.OPENCODE_CONFIG.agent.a], framed(imported('.opencode/agents/a.md'))],
  "OpenCode's config": [[samples.OPENCODE_CONFIG], imported('opencode.json')],
  'a Codex agent': [[samples.CODEX_AGENT], imported('.codex/agents/a.toml')],
  'a CleverAgents persona': [[samples.CLEVER_AGENT], imported('a.yaml')],
  'an OpenPersona pack': [[samples.OPENPERSONA], imported('persona.json')],
  'a SOUL.md': [['<!-- OPENPERSONA_A -->\n# A\n- Never pretend to be human.\n'], imported('SOUL.md')],
  'an IDENTITY.md': [
    ['- **Name:** Ada\n- Vibe: calm\n'],
    ofFile('project/IDENTITY.md', (_, place) => problemsOf([], place), { 'project/SOUL.md': 'Go.' }),
  ],
  "Codex's own config": [
    [samples.CODEX_AGENT],
    ofFile('home/.codex/config.toml', (_, { env }) => void readUserConfig(env)),
  ],
  'a skill, when it is staged': [[SKILL], ofFile('a/SKILL.md', (path) => void planSkills([{ id: 'a', path }], '/a'))],
  'a skill, when it is fetched': [[SKILL], ofFile('a/SKILL.md', (path) => void findSkill(join(path, '../..'), {}))],
  'a command line': [samples.COMMANDS, (line) => judged('Bash', line)],
  "a tool's path or URL": [
    ['~/docs/a.md', 'https://a.example/b'],
    (subject) => void ['Read', 'Edit', 'WebFetch'].map((tool) => judged(tool, subject)),
  ],
  'a permission rule': [
    ['Bash(git commit -m "a":*)', 'Read(../**/[a-c]*.env)', 'WebFetch(domain:*.example)', 'mcp__a__*'],
    (rule) => {
      if (!router.personaValidator({ id: 'a', permissions: { deny: [rule] } })) return;
      ruleFault(rule, ['a']);
      const policy = { ...POLICY, deny: [router.parseRule(rule)] };
      judged('Bash', 'git commit src/aaaaaaaaaaaaaaaaaaaaaaaa/b.txt', policy);
    },
  ],
  'a skill source': [
    ['@a/b@1.0.0', 'npm:@a/b@^1#c', 'skillssh:a/b/c', 'clawhub:a', './a/SKILL.md', 'https://github.com/a/b#c@d'],
    (source) => void router.parseSkillSource(source),
  ],
  'a pack source': [
    ['@a/b@1.0.0', 'a/b#c', './a.tgz', 'https://a.example/b.tgz'],
    (source) => void parsePackSource(source, '/a', '/b'),
  ],
  'a git URL': [
    ['git@a.example:b/c.git', 'https://gitlab.com/a/b/-/tree/c/d', 'git+ssh://a@b.example:22/c', 'file:///a'],
    (url) => void router.parseGitUrl(url),
  ],
  'a selector': [['./a.md#b@best'], (selector) => void router.fileSelector(selector)],
  'a task': [['fix a typo quickly'], (task) => routeTask(router.builtInCatalog(), task).problems],
  "git's index": [
    [2, 4].map(indexOf),
    ofBytes(ofFile('index', (path) => void readIndex(locateRepo(m.project), m.env, path))),
  ],
  'an .agentignore': [
    ['# a\n./b/\n!**/[c-d]*.e\n\\#f?\n'],
    ofFile('.agentignore', (path) => {
      const { hidden } = readDotfiles({ projectRoot: join(path, '..'), cwd: '/', name: 'a' });
      createMatcher(hidden, false)('b/aaaaaaaaaaaaaaaaaaaaaaaa/c.e');
    }),
  ],
  ...Object.fromEntries(
    HARNESSES.map((harness) => [`an event of ${harness}`, [samples.EVENTS[harness], eventReader(harness)]]),
  ),
  'a zip': [
    [zip(new Map([['a/b.md', { bytes: Buffer.from('Go. '.repeat(9)) }]])).toString('latin1')],
    unpacking(unzip),
  ],
  'a tarball': [[git(m.project, 'archive', 'HEAD', 'a.txt').slice(0, 3072)], unpacking(unpackTarball)],
  "a launch's journal": [[{ session_id: 'a' }], ofFile('journal.jsonl', (path) => void latestConversation(path))],
  "a session's log": [[{ version: 1, path: 'a' }], ofFile('log.jsonl', (path) => void readLog(path))],
  'the ledger': [
    [samples.LAUNCH],
    ofFile(
      'ledger/launches.jsonl',
      (path) => void ['day', 'model'].map((by) => summarizeUsage(join(path, '../..'), { by })),
    ),
  ],
  'an account': [
    [{ version: 1, type: 'cost', at: '2026-01-01T00:00:00Z', usd: 1, durationMs: 1 }],
    ofFile('account.jsonl', (path) => void router.readAccount(path)),
  ],
  "OpenClaw's settings": [
    ["// a\n{ agents: { list: [{ id: 'a' }], b: 1, }, }\n", { agents: { list: [], b: {} } }],
    (text) => {
      const file = new Json5Text('a.json', text);
      file.set(['agents', 'c', 'd'], '1');
      file.append(['agents', 'list'], '2');
      file.remove(['agents', 'b'], 1);
    },
  ],
  "OpenClaw's marked blocks": [
    ['a\n<!-- OPENPERSONA_SOUL_START -->\nb\n<!-- OPENPERSONA_SOUL_END -->\n'],
    (text) => void replaceBlocks('SOUL.md', text, { SOUL: text }),
  ],
  memories: [
    [{ version: 1, id: 'a', content: 'b', timestamp: '2026-01-01', importance: 1, tags: ['c'] }],
    ofFile('memories.jsonl', (path) => void readMemories(soulIn(path))),
  ],
  'a narrative': [
    ['### 2026-01-01\nA day.\n'],
    ofFile('self-narrative.md', (path) => void readNarrative(soulIn(path))),
  ],
  'a time': [['2026-03-08T02:30:00.5', '2026-01-01 10:00+01:00'], (text) => void parseTime(text, 'America/New_York')],
  'a reply': [
    ['## Summary\nIt works.\n```json\n{"a": 1}\n```\n'],
    async (reply) => void (await checkReply(reply, { requiredSections: ['Summary'], minWords: 2, validJson: true })),
  ],
  'a text with secrets': [['export API_KEY = "abcdefgh"\n'], (text) => void findTextSecrets('.env', text)],
  'an edited file, when it is merged': [
    [{ id: 'a', systemPrompt: 'One. Two.', tags: ['a'] }],
    async (text) => {
      const base = { id: 'a', systemPrompt: 'One.', tags: [] };
      for (const name of ['a.json', 'a.yaml', 'a.md'])
        await mergeFile(name, JSON.stringify(base), text, JSON.stringify({ ...base, systemPrompt: 'Nil. One.' }));
    },
  ],
};
