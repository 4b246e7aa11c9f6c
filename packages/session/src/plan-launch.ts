import {
  type ApprovalEndpoint,
  buildPlan,
  type Endpoint,
  type HarnessPlan,
  type StagedFile,
} from '@agentworkforce/harness-kit';
import type { SandboxLayout } from '@agentworkforce/sandbox';
import {
  type Diagnostic,
  maskText,
  type PersonaSource,
  type PersonaTier,
  survivalGaps,
  UNUSED_REASON,
  WorkforceError,
} from '@agentworkforce/workload-router';
import type { Consent } from './consent/consent.js';
import { maskCommand } from './consent/masked.js';
import type { LaunchOptions } from './options.js';
import { type PreparedLaunch, prepareLaunch } from './prepare.js';
import { skillsOnDisk } from './skills.js';
import { locateWorkplace, type WorkplaceLayout } from './workplace.js';
import { withSecretsMasked } from './written-secrets.js';

/** Everything that a launch would do, as plain data with no secret in it. */
export interface LaunchPlan extends HarnessPlan {
  persona: string;
  source: PersonaSource;
  tier: PersonaTier;
  /** Why this tier. */
  rationale: string;
  preset?: string;
  greeting?: string;
  /** null when the harness works in the project itself. */
  sandbox: SandboxLayout | null;
  /** null when the persona needs none. */
  consent: Consent | null;
  /** The consent to what `projectConfig` loads. null when that runs and loosens nothing. */
  projectConsent: Consent | null;
  /** The files in hidden configuration directories that the agent can read. */
  supportPaths: string[];
  /** The sources of the skills that are not cached. A launch fetches them and then plans again, with their files. */
  fetches: string[];
  /** Where the persona's state, memories and drift logs are kept, when it has any. */
  soulFolder?: string;
  warnings: Diagnostic[];
}

/** The plan that `launch` would carry out, or `run` when headless. It writes nothing and starts no harness. */
export async function planLaunch(
  selector: string,
  options: LaunchOptions & { headless?: boolean } = {},
): Promise<LaunchPlan> {
  const launch = await prepareLaunch(selector, options, { headless: options.headless ?? false });
  const plan = withSecretsMasked(planAt(launch, locateWorkplace(launch)), launch.selection);
  return {
    ...plan,
    args: plan.args.map((arg) => (arg === options.prompt ? arg : maskCommand(arg))),
    inheritedRules: plan.inheritedRules.map((rule) => ({ ...rule, value: maskCommand(rule.value) })),
    files: plan.files.map(maskInheritedSecrets),
  };
}

/** A staged JSON file may have rules and hooks from settings files, whose secrets the persona does not list. */
function maskInheritedSecrets(file: StagedFile): StagedFile {
  if (!('contents' in file) || !file.path.endsWith('.json')) return file;
  const maskString = (literal: string): string => JSON.stringify(maskCommand(JSON.parse(literal)));
  return { ...file, contents: file.contents.replace(/"(?:[^"\\]|\\.)*"/g, maskString) };
}

export function planAt(
  launch: PreparedLaunch,
  { place, sandbox }: WorkplaceLayout,
  endpoint: Endpoint | undefined = launch.soul?.endpoint,
  approvalEndpoint?: ApprovalEndpoint,
): LaunchPlan {
  const { selection, options, env, headless, resolution } = launch;
  const plan = buildPlan({
    selection,
    env,
    headless,
    place,
    prompt: options.prompt,
    harnessArgs: options.harnessArgs,
    resume: launch.resume?.conversationId,
    skills: skillsOnDisk(launch),
    preamble: options.briefing ? `${launch.soul?.preamble ?? ''}\n\n${options.briefing}`.trim() : launch.soul?.preamble,
    endpoint,
    approvalEndpoint,
    project: launch.project?.additions,
    hiddenPatterns: sandbox?.rules.hidden.filter((pattern) => !launch.visibility.hiddenPatterns.includes(pattern)),
    isDefaultModel: launch.isDefaultModel,
  });
  if (launch.isDefaultModel && launch.isTierExplicit && plan.modelSource) {
    const message = `@${selection.tier} does not change the model, which ${plan.modelSource} selects; name each tier's model in a routing profile`;
    plan.gaps.push({ field: 'model', message });
  }
  const unused = new Set(resolution.chain.flatMap((link) => link.overlay.unused));
  const gaps = [
    ...plan.gaps,
    ...(launch.file?.gaps ?? []),
    ...(launch.project?.gaps ?? []),
    ...(selection.unusedArguments ?? []).map((name) => ({
      field: `arguments.${name}`,
      message: 'it is neither a setting nor one of the inputs',
    })),

    ...(launch.soul?.gaps ?? []),
    ...survivalGaps(resolution),
    ...[...unused].map((field) => ({ field, message: `unused: ${UNUSED_REASON}` })),
  ];
  if (options.strict && gaps.length > 0) {
    const lines = gaps.map(({ field, message }) => `\n  ${field}: ${message}`).join('');
    throw new WorkforceError(
      'strict',
      `--strict: not every field of "${selection.personaId}" takes effect on ${plan.harness}:${lines}`,
    );
  }
  return {
    persona: selection.personaId,
    source: resolution.source,
    tier: selection.tier,
    rationale: selection.rationale,
    preset: selection.preset,
    greeting: selection.greeting && maskText(selection.greeting),
    ...plan,
    gaps,
    sandbox,
    consent: launch.consent ?? null,
    projectConsent: launch.project?.consent ?? null,
    supportPaths: launch.visibility.supportPaths,
    fetches: launch.remoteSkills.flatMap(({ source, path }) => (path ? [] : source)),
    ...(launch.soul && { soulFolder: launch.soul.folder }),
    warnings: launch.warnings,
  };
}
