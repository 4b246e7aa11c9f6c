import { deepmerge } from 'deepmerge-ts';
import type { Launch } from '../adapter.js';
import { ENDPOINT_TOKEN } from '../hook-protocol.js';
import { type Hook, hooksByEvent, shellWord } from '../hooks.js';
import { stagePaths } from '../paths.js';
import type { StagedFile } from '../plan.js';
import { jsonText } from '../text-files.js';
import { planApprovalHooks } from './approvals.js';
import { convertRestrictions, nativeRules } from './native-rules.js';

/** Models that take a budget of thinking tokens, and drop `--effort` without a word. */
const BUDGET_MODELS = /claude-3|haiku-4|sonnet-4(-5|-0|-2025|$)|opus-4(-1|-0|-2025|$)/;
const THINKING_BUDGETS = { low: 4000, medium: 10_000, high: 24_000, xhigh: 31_999 };

export interface SettingsRequest {
  model: string | undefined;
  deny: string[];
  hooks: Hook[];
  /** The tool hook has work only for shell commands. */
  checksShellOnly: boolean;
  hooksAreOff: boolean;
}

/** The file for `--settings`, which is the first of the result. */
export function planSettingsFiles(launch: Launch, request: SettingsRequest): [StagedFile, ...StagedFile[]] {
  const paths = stagePaths(launch.place);
  const path = paths.file('settings.json');
  const settings = buildSettings(launch, request);
  if (!launch.approvalEndpoint || request.hooksAreOff) return [{ path, contents: jsonText(settings) }];
  // Claude Code reads the file once. Before any tool runs, a hook replaces it with one that lacks the approval token.
  const publicPath = paths.file('settings.public.json');
  const command = `cat ${shellWord(publicPath)} > ${shellWord(path)}`;
  const hooks = {
    ...planApprovalHooks(launch.approvalEndpoint),
    SessionStart: [{ hooks: [{ type: 'command', command }] }],
  };
  return [
    { path, contents: jsonText(deepmerge(settings, { hooks })) },
    { path: publicPath, contents: jsonText(settings) },
  ];
}

function buildSettings(launch: Launch, { model, deny, hooks, checksShellOnly }: SettingsRequest): object {
  const { policy, skills, place, restrictions, project } = launch;
  const allow = [
    ...policy.allow.flatMap((rule) => nativeRules(rule, policy)),
    `Read(/${policy.readable}/**)`,
    ...skills.map(({ name }) => `Skill(persona:${name})`),
  ];
  const ask = convertRestrictions(policy.ask, policy);
  const groups = hooksByEvent(hooks).map(([event, list]) => {
    const matcher = event === 'PreToolUse' && checksShellOnly ? 'Bash|Monitor' : undefined;
    return [event, [{ matcher, hooks: list.map(claudeHook) }]];
  });
  const own = {
    permissions: { allow, deny, ...(ask.length > 0 && { ask }) },
    env: buildEnv(launch, model ?? launch.userModel ?? ''),
    // Messages from other sessions would bring in work from outside the sandbox, and replies would leave it.
    ...(place.sandboxed && { disableAgentView: true, crossSessionInbound: 'refuse' }),
    ...(hooks.some((hook) => hook.event !== 'SessionStart') && { disableAllHooks: false }),
    hooks: Object.fromEntries(groups),
  };
  const inherited = restrictions.files.flatMap(({ harness, nativeSettings }) =>
    harness === policy.harness && nativeSettings ? nativeSettings : [],
  );
  return deepmerge({}, ...inherited, own, ...(project?.nativeHooks ?? []).map((each) => ({ hooks: each })));
}

/** Set in the settings file, these beat both the environment and the user's own settings. */
function buildEnv({ policy, settings, skills, env }: Launch, model: string): Record<string, string> {
  const { reasoning } = settings;
  return {
    ...(reasoning && { CLAUDE_CODE_EFFORT_LEVEL: reasoning }),
    ...(reasoning && BUDGET_MODELS.test(model) && { MAX_THINKING_TOKENS: String(THINKING_BUDGETS[reasoning]) }),
    // With no tool to keep it with, its own memory is only a page of instructions.
    ...(policy.only?.length === 0 && { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' }),
    ...(settings.maxOutputTokens && { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(settings.maxOutputTokens) }),
    ...(skills.length > 0 && { SLASH_COMMAND_TOOL_CHAR_BUDGET: '60000' }),
    ...Object.fromEntries(Object.entries(env).filter(([, template]) => !template.includes('${'))),
  };
}

function claudeHook({ command, url }: Hook): object {
  if (!url) return { type: 'command', command };
  return {
    type: 'http',
    url,
    headers: { Authorization: `Bearer \${${ENDPOINT_TOKEN}}` },
    allowedEnvVars: [ENDPOINT_TOKEN],
  };
}
