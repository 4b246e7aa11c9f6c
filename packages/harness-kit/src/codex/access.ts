import type { CodexSandboxMode } from '@agentworkforce/workload-router';
import { coversTool, EDIT_TOOLS, parseRule } from '@agentworkforce/workload-router';
import type { Launch } from '../adapter.js';
import { bansTool, cannotKeep, describeRule, type Policy, type PolicyRule } from '../permissions/policy.js';
import type { Gap } from '../plan.js';
import { asksForEveryEdit } from './approval.js';
import { planProfileOverrides } from './permission-profile.js';
import type { CodexSettings } from './settings.js';

/** A persona's permissions in Codex's own terms. */
export interface Access {
  sandbox: CodexSandboxMode;
  approval: 'on-request' | 'never';
  webSearch: 'live' | 'disabled' | undefined;
  hasNetwork: boolean | undefined;
  /** Overrides that select a permission profile, in place of `--sandbox`. */
  profileOverrides: string[];
  /** What is left for the hook. */
  policy: Policy;
  gaps: Gap[];
}

export function planAccess(launch: Launch): Access {
  const { settings, restrictions } = launch;
  const { sandboxMode, approvalPolicy, dangerouslyBypassApprovalsAndSandbox: bypass } = settings;
  const inherited = restrictions.files.flatMap(({ harness, nativeSettings }) =>
    harness === launch.policy.harness && nativeSettings ? (nativeSettings as CodexSettings) : [],
  );
  const policy: Policy = {
    ...launch.policy,
    ...impliedBySettings(launch),
    deny: launch.policy.deny.map(convertSkillRule),
    ask: launch.policy.ask.map(convertSkillRule),
    refusesAsks: !launch.policy.canPrompt,
    readsByShell: true,
  };
  const { mode } = policy;
  checkSkillRules(policy);

  const staysReadOnly = restrictions.defaultMode !== undefined && inherited.some(({ isReadOnly }) => isReadOnly);
  const defaultSandbox = staysReadOnly ? 'read-only' : sandboxFor(policy, !policy.canPrompt);
  const chosenSandbox = bypass ? 'danger-full-access' : (sandboxMode ?? defaultSandbox);
  const neverAsks =
    !policy.canPrompt ||
    bypass ||
    mode === 'plan' ||
    (approvalPolicy ? approvalPolicy === 'never' : mode === 'bypassPermissions' && policy.ask.length === 0);
  if (neverAsks) policy.canPrompt = false;
  const sandbox = asksForEveryEdit(policy) ? 'read-only' : chosenSandbox;
  const disablesNetwork = inherited.some((each) => each.disablesNetwork);
  const hasNetwork = settings.workspaceWriteNetworkAccess ?? (disablesNetwork ? false : undefined);
  const profiles = inherited.flatMap(({ profile }) => profile ?? []);
  if (sandbox === 'danger-full-access' && profiles.some(({ deny }) => deny.length > 0)) {
    const reason = "the persona turns Codex's own sandbox off, which enforces its denied paths";
    throw cannotKeep("the permission profile in Codex's config.toml", reason);
  }
  const webSearch = webSearchFor(launch);
  return {
    sandbox,
    approval: neverAsks ? 'never' : 'on-request',
    webSearch,
    hasNetwork,
    profileOverrides: sandbox === 'danger-full-access' ? [] : planProfileOverrides(profiles, sandbox, hasNetwork),
    policy,
    gaps: [...gapsOf(launch, chosenSandbox, webSearch), ...listAskGaps(launch, policy)],
  };
}

/** A persona that sets Codex's own sandbox, and no mode, means that sandbox to decide what commands may do. */
function impliedBySettings({ settings, policy, modeIsSet, restrictions }: Launch): Partial<Policy> {
  const { sandboxMode, approvalPolicy, dangerouslyBypassApprovalsAndSandbox: bypass } = settings;
  if (modeIsSet) return {};
  if (bypass) return { mode: 'bypassPermissions' };
  if (sandboxMode === undefined && (approvalPolicy !== 'never' || restrictions.defaultMode)) return {};
  return { allow: [...policy.allow, parseRule('Bash')], mode: sandboxMode === 'read-only' ? 'default' : 'acceptEdits' };
}

/** Codex loads a skill by reading its file, so a project's rule for a skill becomes one for that file. */
function convertSkillRule(rule: PolicyRule): PolicyRule {
  if (rule.tool !== 'Skill' || !rule.source) return rule;
  const toFileRule = ({ subject = '*', ...rest }: PolicyRule): PolicyRule => ({
    ...rest,
    tool: 'Read',
    subject: `//**/skills/${subject.replace(/ \*$/, '')}/SKILL.md`,
  });
  return { ...toFileRule(rule), exceptions: rule.exceptions?.map(toFileRule) };
}

function sandboxFor(policy: Policy, headless: boolean): CodexSandboxMode {
  const writesNothing = ['Edit', 'Write'].every((tool) => bansTool(policy, tool));
  const allowsCommands = policy.allow.some((rule) => rule.tool === 'Bash');
  if (policy.mode === 'plan' || (writesNothing && !allowsCommands)) return 'read-only';
  if (policy.mode === 'bypassPermissions') return 'danger-full-access';
  // In a terminal, a read-only sandbox is how Codex comes to ask before an edit.
  return policy.mode === 'default' && !headless ? 'read-only' : 'workspace-write';
}

/** The search tool runs at the provider, where no hook sees it, and it opens pages too. */
function webSearchFor({ policy, settings }: Launch): Access['webSearch'] {
  const limitsFetch = [...policy.deny, ...policy.ask, ...(policy.only ?? []).filter((rule) => rule.subject)].some(
    (rule) => coversTool(rule, 'WebFetch'),
  );
  if (limitsFetch || bansTool(policy, 'WebSearch') || policy.ask.some((rule) => coversTool(rule, 'WebSearch')))
    return 'disabled';
  return settings.webSearch ? 'live' : undefined;
}

function checkSkillRules(policy: Policy): void {
  for (const list of ['deny', 'ask'] as const) {
    const rule = policy[list].find(({ tool }) => tool === 'Skill');
    if (!rule) continue;
    throw cannotKeep(
      describeRule(rule, list),
      'Codex reads a skill as a plain file, with no tool to deny',
      'Remove the rule, or launch with --harness claude or --harness opencode.',
    );
  }
}

function listAskGaps({ headless }: Launch, policy: Policy): Gap[] {
  const canPromptFor = ({ tool }: PolicyRule): boolean =>
    policy.canPrompt && (/^(Bash$|Read$|mcp__)/.test(tool) || (EDIT_TOOLS.includes(tool) && asksForEveryEdit(policy)));
  const refused = headless ? [] : policy.ask.filter((rule) => !rule.isNative && !canPromptFor(rule));
  const message = `Codex cannot prompt for ${refused.map(({ text }) => text).join(', ')}, so these calls are refused`;
  return refused.length > 0 ? [{ field: 'permissions.ask', message }] : [];
}

function gapsOf(launch: Launch, sandbox: CodexSandboxMode, webSearch: Access['webSearch']): Gap[] {
  const { settings, policy, headless, modeIsSet } = launch;
  const { approvalPolicy, sandboxMode } = settings;
  const gaps: Gap[] = [];
  const add = (field: string, message: string): number => gaps.push({ field, message });
  if (approvalPolicy === 'untrusted' || approvalPolicy === 'on-failure') {
    add('harnessSettings.approvalPolicy', `Codex no longer has "${approvalPolicy}", so it asks on request`);
  }
  if (sandboxMode && sandboxMode !== sandbox) {
    add('harnessSettings.sandboxMode', 'dangerouslyBypassApprovalsAndSandbox turns the sandbox off');
  }
  if (settings.workspaceWriteNetworkAccess === (sandbox === 'read-only') && sandbox !== 'workspace-write') {
    if (sandbox === 'danger-full-access') {
      throw cannotKeep(
        'harnessSettings.workspaceWriteNetworkAccess',
        "Codex's own sandbox is off, so commands reach the network",
      );
    }
    add('harnessSettings.workspaceWriteNetworkAccess', "Codex's sandbox is read-only, which has no network");
  }
  if (settings.webSearch && webSearch === 'disabled') {
    add('harnessSettings.webSearch', "it is off, since the persona's permissions limit the web");
  }
  if (!headless && modeIsSet && (policy.mode === 'default' || policy.mode === 'acceptEdits')) {
    add('permissions.mode', 'Codex asks only before a command that has to leave its own sandbox');
  }
  if (policy.mode === 'auto') add('permissions.mode', 'Codex has no auto mode, so it uses acceptEdits');
  if (policy.deny.some((rule) => rule.tool === 'Bash' && !rule.subject && !rule.exceptions?.length)) {
    add('permissions.deny', 'Codex reads files through the shell, so with Bash denied it can read none');
  }
  return gaps;
}
