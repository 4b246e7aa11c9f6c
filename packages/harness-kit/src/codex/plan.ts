import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { stringify } from 'smol-toml';
import type { AdapterPlan, Launch } from '../adapter.js';
import { unlessPassed } from '../harness-args.js';
import { extendsToolHook, hookGaps, planHooks, shellWord } from '../hooks.js';
import { isDirectory, stagePaths } from '../paths.js';
import { bansTool, blocksCalls, cannotKeep, hasPersonaHooks, isCheckedByHook } from '../permissions/policy.js';
import type { Gap, LaunchPlace, StagedFile } from '../plan.js';
import type { StagedSkill } from '../skills.js';
import { literal } from '../templates.js';
import { type Access, planAccess } from './access.js';
import { APPROVAL_RULES, APPROVAL_RULES_FILE, marksCommands } from './approval.js';
import { hookOverrides } from './hooks.js';
import { planCodexMcp } from './mcp.js';
import { MANAGED_DEFAULTS, readUserConfig, type UserConfig } from './user-config.js';

export const SKILL_DIRECTORIES: string[] = ['.agents/skills', '.codex/skills'];

/**
 * The persona is a Codex profile. Codex finds a profile only in its home, and keys a keyring login by that home's
 * path, so the home stays the user's own and gets a link to the staged profile for as long as the launch lasts.
 */
export function planCodex(launch: Launch): AdapterPlan {
  const { place, headless, resume, opening, harnessArgs } = launch;
  const paths = stagePaths(place);
  const model = launch.model?.replace(/^openai(-codex)?\//, '');
  const user = readUserConfig(launch.userEnv);
  const access = planAccess(launch);
  const mcp = planCodexMcp(launch, user.mcpServers);
  const policy = { ...access.policy, servers: mcp.servers };
  const needsHooks =
    blocksCalls(policy) || hasPersonaHooks(policy.hooks) || (policy.refusesAsks && policy.mode !== 'bypassPermissions');
  if (needsHooks && user.hooksDisabledBy) {
    throw cannotKeep(
      "the persona's permissions and hooks",
      `${user.hooksDisabledBy} turns off the hook that enforces them`,
    );
  }
  // In a terminal, the hook also refuses the calls of a conversation that `/cd` or `/worktree` took out of the sandbox.
  const usesToolHook =
    needsHooks ||
    extendsToolHook(policy) ||
    (place.sandboxed && !headless) ||
    [...policy.deny, ...policy.ask].some(isCheckedByHook);
  const { hooks, files } = planHooks(launch, usesToolHook ? policy : undefined);
  const agents = planAgents(launch);
  if (marksCommands(policy))
    files.push({ path: join(user.home, 'rules', APPROVAL_RULES_FILE), contents: APPROVAL_RULES, isShared: true });
  if (resume && launch.skills.length > 0) {
    // A resumed conversation keeps its first instructions, which name the skills of a stage that is gone.
    files.push({ path: paths.file('skills.md'), contents: skillList(launch.skills) });
    hooks.push({ event: 'SessionStart', command: `cat ${shellWord(paths.file('skills.md'))}` });
  }

  const profile = `agentworkforce-${createHash('sha256').update(place.stageDir).digest('hex').slice(0, 12)}`;
  const profileFile = paths.file('codex.config.toml');
  const overrides = [...settingOverrides(launch, access), ...hookOverrides(hooks)];
  const choosesSandbox =
    access.profileOverrides.length > 0 ||
    harnessArgs.some((arg) => /^--(yolo|dangerously-bypass-approvals|approve-for-me)/.test(arg));
  const args = [
    ...(headless ? ['exec', '--json', '--skip-git-repo-check'] : [...(resume ? ['resume'] : []), '--no-daemon']),
    ...(model ? unlessPassed(harnessArgs, ['--model', '-m'], model) : []),
    ...(choosesSandbox ? [] : unlessPassed(harnessArgs, ['--sandbox', '-s'], access.sandbox)),
    ...['--profile', profile],
    ...overrides.flatMap((override) => ['-c', override]),
    ...harnessArgs,
    ...(headless ? [...(resume ? ['resume', resume] : []), '-'] : positionals(resume, opening)),
  ];
  return {
    model,
    args,
    env: mcp.env,
    files: [
      {
        path: profileFile,
        contents: stringify({ ...profileOf(launch, user, mcp.table), ...agents.profile }),
        fill: 'strings',
      },
      { path: join(user.home, `${profile}.config.toml`), linkTo: profileFile },
      ...files,
      ...mcp.files,
      ...agents.files,
    ],
    gaps: [
      ...access.gaps,
      ...listManagedGaps(user),
      ...(model ? modelGaps(model, user) : []),
      ...hookGaps(launch, user.hooksDisabledBy),
    ],
    needsHooks,
  };
}

/** Codex takes a subagent's settings from a file that its role names. */
function planAgents({ project, place }: Launch): { profile: object; files: StagedFile[] } {
  const roles = (project?.agents ?? []).map(({ name, fields, body }, index) => {
    const path = stagePaths(place).file(`agent-${index}.toml`);
    return {
      entry: [name, { description: literal(String(fields.description)), config_file: literal(path) }],
      file: { path, contents: stringify({ ...fields, name, developer_instructions: body }) },
    };
  });
  const profile = roles.length > 0 ? { agents: Object.fromEntries(roles.map(({ entry }) => entry)) } : {};
  return { profile, files: roles.map(({ file }) => file) };
}

function positionals(...values: (string | undefined)[]): string[] {
  const given = values.filter((value) => value !== undefined);
  return given.length > 0 ? ['--', ...given] : [];
}

/** Overrides on the command line beat every file, so restrictions go here. */
function settingOverrides({ settings, place, configVisible }: Launch, access: Access): string[] {
  const { reasoning } = settings;
  const network = access.hasNetwork;
  // Trust spares the user a question, but would load a `.codex` folder that is there.
  const folders = foldersUpToRoot(place);
  const hasConfig = configVisible && folders.some(({ real }) => existsSync(join(real, '.codex')));
  const trust = `{trust_level="${hasConfig ? 'untrusted' : 'trusted'}"}`;
  return [
    `approval_policy="${access.approval}"`,
    ...(reasoning ? [`model_reasoning_effort="${reasoning}"`] : []),
    ...(network === undefined ? [] : [`sandbox_workspace_write.network_access=${network}`]),
    ...access.profileOverrides,
    ...(access.webSearch ? [`web_search="${access.webSearch}"`] : []),
    ...(bansTool(access.policy, 'Agent') ? ['agents.enabled=false'] : []),
    // Apps and plugins bring MCP servers of their own.
    ...['features.apps=false', 'features.plugins=false', 'project_doc_max_bytes=0'],
    `projects={${folders.map(({ seen }) => `${JSON.stringify(seen)}=${trust}`).join(',')}}`,
  ];
}

function profileOf(launch: Launch, user: UserConfig, servers: object): object {
  const parts = [
    literal(user.developerInstructions),
    launch.instructions,
    literal(launch.projectInstructions),
    literal(skillList(launch.skills)),
  ];
  // A skill's directory may be visible as a support file, or because `projectConfig` has staged a copy of it.
  const repoSkills = launch.place.sandboxed && launch.configVisible ? [] : repositorySkills(launch.place);
  return {
    developer_instructions: parts.filter(Boolean).join('\n\n'),
    mcp_servers: servers,
    ...(repoSkills.length > 0 && {
      skills: { config: repoSkills.map((path) => ({ path: literal(path), enabled: false })) },
    }),
  };
}

/** Codex has no folder of skills for one launch. Its own way to offer a skill is such a list too. */
function skillList(skills: StagedSkill[]): string {
  if (skills.length === 0) return '';
  return [
    '## Skills of this persona',
    'When a task fits one of these skills, or the user names it, read its file first and follow it. Paths in a skill start from its folder.',
    ...skills.map(({ name, description, manifest }) => `- ${name}: ${description} (file: ${manifest})`),
  ].join('\n');
}

function repositorySkills(place: LaunchPlace): string[] {
  return foldersUpToRoot(place)
    .flatMap(({ real, seen }) => SKILL_DIRECTORIES.map((name) => ({ real: join(real, name), seen: join(seen, name) })))
    .filter(({ real }) => isDirectory(real))
    .flatMap(({ real, seen }) => readdirSync(real).map((name) => join(seen, name, 'SKILL.md')));
}

/** The folders from the working one up to the project's root, as the harness sees them and as they really are. */
function foldersUpToRoot({ cwd, workRoot, projectRoot }: LaunchPlace): { seen: string; real: string }[] {
  const folders = [workRoot];
  for (let folder = cwd; folder.length > workRoot.length; folder = dirname(folder)) folders.push(folder);
  return folders.map((seen) => ({ seen, real: join(projectRoot, relative(workRoot, seen)) }));
}

function listManagedGaps({ managedServers }: UserConfig): Gap[] {
  const message = `${MANAGED_DEFAULTS} adds the managed servers ${managedServers.join(', ')}`;
  return managedServers.length > 0 ? [{ field: 'mcpServers', message }] : [];
}

function modelGaps(model: string, { knownModels }: UserConfig): Gap[] {
  if (!knownModels?.length || knownModels.includes(model)) return [];
  const message = `Codex does not list "${model}"; pass --model with one of ${knownModels.slice(0, 5).join(', ')}`;
  return [{ field: 'model', message }];
}
