import { join } from 'node:path';
import type { AdapterPlan, Launch } from '../adapter.js';
import { extendsToolHook, hookGaps, planHooks } from '../hooks.js';
import { stagePaths } from '../paths.js';
import { blocksCalls, cannotKeep, hasPersonaHooks, isCheckedByHook, type Policy } from '../permissions/policy.js';
import type { Gap } from '../plan.js';
import { readJsonSettings, toTable } from '../settings/settings-file.js';
import { jsonText } from '../text-files.js';
import { type ManagedPolicy, readManagedPolicy } from './managed.js';
import { planClaudeMcp } from './mcp.js';
import { listDeniedRules, offeredTools } from './native-rules.js';
import { planClaudeProject } from './project.js';
import { getConfigDirectory } from './settings.js';
import { planSettingsFiles } from './settings-plan.js';

/** Claude Code runs these even after `--`. With a space added, they are a message. */
const SUBCOMMANDS =
  /^(accept-program|agents|attach|auth|auto-mode|doctor|gateway|import|install|kill|logs|mcp|plugins?|purge|respawn|rm|setup-token|stop|ultrareview|update|upgrade)$/;

export function planClaude(launch: Launch): AdapterPlan {
  const { place, policy, settings, headless, resume, opening } = launch;
  const paths = stagePaths(place);
  const model = launch.model?.replace(/^anthropic\//, '');
  const managed = readManagedPolicy(getConfigDirectory(launch.userEnv));
  // Headless, plan mode is the hook's to keep. In a terminal it is Claude Code's own, which the user may leave.
  const plansHeadless = headless && policy.mode === 'plan';
  const hookPolicy: Policy = plansHeadless
    ? { ...policy, refusesAsks: true }
    : { ...policy, mode: policy.mode === 'plan' ? 'default' : policy.mode };
  const needsHooks =
    blocksCalls(policy) ||
    plansHeadless ||
    hasPersonaHooks(policy.hooks) ||
    Boolean(launch.project?.nativeHooks.length);
  if (needsHooks && managed.hooksDisabledBy) {
    throw cannotKeep(
      "the persona's permissions and hooks",
      `${managed.hooksDisabledBy} turns off the hook that enforces them`,
    );
  }
  const checksEveryTool = needsHooks || extendsToolHook(policy);
  const usesToolHook = checksEveryTool || [...policy.deny, ...policy.ask].some(isCheckedByHook);
  const hooks = planHooks(launch, usesToolHook ? hookPolicy : undefined);
  const canSideload = !managed.sideloadingDisabledBy;
  const mcp = planClaudeMcp(canSideload ? launch : { ...launch, mcpServers: {} });
  const project = planClaudeProject(canSideload ? launch : { ...launch, project: undefined });
  const mcpFile = paths.file('mcp.json');
  const denied = [...listDeniedRules(policy), ...project.deny];
  const settingsFiles = planSettingsFiles(launch, {
    model,
    deny: denied,
    hooks: hooks.hooks,
    checksShellOnly: !checksEveryTool,
    hooksAreOff: managed.hooksDisabledBy !== undefined,
  });
  const neverPrompts = launch.restrictions.defaultMode?.mode === 'dontAsk';

  const args = [
    ...(model ? ['--model', model] : []),
    ...(settings.reasoning ? ['--effort', settings.reasoning] : []),
    ...(launch.instructions ? ['--append-system-prompt-file', paths.instructions] : []),
    ...['--settings', settingsFiles[0].path, '--setting-sources', 'user'],
    ...(managed.exclusiveServers ? [] : ['--mcp-config', mcpFile, '--strict-mcp-config']),
    ...(launch.skills.length > 0 && canSideload ? ['--plugin-dir', paths.readable] : []),
    ...project.args,
    // One bad value makes Claude Code drop a whole settings file, so denies travel as flags too.
    ...denied.map((rule) => `--disallowedTools=${rule}`),
    ...(policy.only ? [`--tools=${offeredTools(policy, policy.only).join(',')}`] : []),
    ...['--permission-mode', neverPrompts ? 'dontAsk' : plansHeadless ? 'default' : policy.mode],
    ...(resume ? [`--resume=${resume}`, '--system-prompt-snapshot', 'off'] : []),
    ...(headless ? ['--print', '--output-format', 'stream-json', '--verbose'] : []),
    ...launch.harnessArgs,
    ...(opening ? ['--', SUBCOMMANDS.test(opening) ? `${opening} ` : opening] : []),
  ];
  return {
    model,
    args,
    // The agent view hands a conversation to a daemon, which runs outside the sandbox.
    env: { ...mcp.env, ...project.env, ...(place.sandboxed && { CLAUDE_CODE_DISABLE_AGENT_VIEW: '1' }) },
    files: [
      { path: paths.instructions, contents: launch.instructions, fill: 'text' },
      ...settingsFiles,
      { path: mcpFile, contents: jsonText(mcp.config) },
      ...hooks.files,
      ...project.files,
    ],
    gaps: [
      ...mcp.gaps,
      ...userSettingGaps(launch),
      ...listManagedGaps(launch, managed),
      ...hookGaps(launch, managed.hooksDisabledBy),
    ],
    needsHooks,
  };
}

function listManagedGaps({ mcpServers, policy, skills, project }: Launch, managed: ManagedPolicy): Gap[] {
  const { exclusiveServers, allowRulesDisabledBy, sideloadingDisabledBy } = managed;
  const gaps: Gap[] = [];
  const sideloaded = {
    skills,
    mcpServers: Object.keys(mcpServers),
    projectConfig: [...(project?.commands ?? []), ...(project?.agents ?? [])],
  };
  for (const [field, items] of Object.entries(sideloaded)) {
    if (sideloadingDisabledBy && items.length > 0)
      gaps.push({
        field,
        message: `${sideloadingDisabledBy} lets a launch add no servers, skills, commands or subagents`,
      });
  }
  if (allowRulesDisabledBy && policy.allow.length > 0)
    gaps.push({ field: 'permissions.allow', message: `${allowRulesDisabledBy} permits only managed allow rules` });
  if (!exclusiveServers) return gaps;
  const { path, names } = exclusiveServers;
  if (names.length > 0)
    gaps.push({ field: 'mcpServers', message: `${path} adds the managed servers ${names.join(', ')}` });
  for (const name of Object.keys(mcpServers).filter((each) => !names.includes(each)))
    gaps.push({ field: `mcpServers.${name}`, message: `it does not start: ${path} permits only managed servers` });
  return gaps;
}

/** A reference stays out of the settings file, so the user's settings can still override its variable. */
function userSettingGaps({ env, userEnv }: Launch): Gap[] {
  const referring = Object.keys(env).filter((name) => env[name]?.includes('${'));
  if (referring.length === 0) return [];
  const file = join(getConfigDirectory(userEnv), 'settings.json');
  const variables = toTable(readJsonSettings(file)?.env);
  return referring
    .filter((name) => variables[name] !== undefined && variables[name] !== userEnv[name])
    .map((name) => ({ field: `env.${name}`, message: `${file} sets this variable too, and wins` }));
}
