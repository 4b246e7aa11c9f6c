import { type ConfigVisibility, installedHarnesses } from '@agentworkforce/harness-kit';
import {
  catalogProblems,
  type Diagnostic,
  didYouMean,
  type Env,
  hasSoul,
  isBuiltInModel,
  isRuleSyntax,
  type Locations,
  loadCatalog,
  type PersonaSelection,
  type RemoteSkill,
  type Resolution,
  resolveSelector,
  suspension,
  type TokenPrices,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { type Selected, selectIn } from './agent-file.js';
import { listApprovals } from './approvals/store.js';
import { planVisibility } from './config-visibility.js';
import { type Consent, consentFor } from './consent/consent.js';
import { withoutTools } from './consulted.js';
import type { LaunchOptions } from './options.js';
import type { LoadedProject } from './project-config/load.js';
import { loadSelectedProjectConfig } from './project-config/select.js';
import { findRemoteSkills } from './remote-skills.js';
import type { LaunchSoul } from './soul/attach.js';

/** A timer of Node's holds no more. */
const MAX_TIMEOUT_SECONDS = 2_000_000;

/** How a launch differs from a fresh, interactive one. */
export interface LaunchKind {
  headless: boolean;
  /** The run gets no tools and no project, only a question. */
  consulted?: boolean;
  resume?: { sessionId: string; conversationId: string };
}

/** A launch whose persona is resolved, before anything is planned or written. */
export interface PreparedLaunch extends LaunchKind {
  options: LaunchOptions;
  env: Env;
  locations: Locations;
  resolution: Resolution;
  file?: Selected['file'];
  /** The resolution's selection, with the caller's inputs and timeout. */
  selection: PersonaSelection;
  /** The skills that are not local, each with its folder in the cache if it is there. */
  remoteSkills: RemoteSkill[];
  consent: Consent | undefined;
  project?: LoadedProject;
  visibility: ConfigVisibility;
  /** The model is a built-in profile's, so the user's own provider and model take precedence. */
  isDefaultModel: boolean;
  /** The caller named the tier. */
  isTierExplicit: boolean;
  /** Problems outside this persona's chain. */
  warnings: Diagnostic[];
  /** The user's own prices, by model. */
  prices?: Record<string, TokenPrices>;
  soul?: LaunchSoul;
}

export async function prepareLaunch(
  selector: string,
  options: LaunchOptions,
  kind: LaunchKind,
): Promise<PreparedLaunch> {
  const env = options.env ?? process.env;
  const { catalog, selector: name, file } = await selectIn(loadCatalog(options), selector);
  const resolution = resolveSelector(catalog, name, {
    ...options,
    installed: options.installed ?? installedHarnesses(env),
  });
  const refusal = suspension(resolution);
  if (refusal) throw refusal;
  const personaFiles = new Set(catalog.layers.flatMap((layer) => layer.entries.map((entry) => entry.path)));
  const warnings = catalogProblems(catalog)
    .filter(({ severity, file = '' }) => severity === 'error' || !personaFiles.has(file))
    .map((problem): Diagnostic => ({ ...problem, severity: 'warning' }));
  const remoteSkills = findRemoteSkills(resolution, catalog.locations, options);
  // An eval's result must not depend on what one user has approved.
  const approvals = options.trial ? [] : listApprovals(catalog.locations, resolution.selection.personaId);
  const allow = [...approvals.map(({ rule }) => rule), ...(options.allow ?? [])];
  const own = withCallerValues(resolution.selection, { ...options, allow });
  const project = kind.consulted ? undefined : await loadSelectedProjectConfig(catalog, own, env);
  const selection = project?.selection ?? own;
  const consent = consentFor(resolution, catalog.locations, remoteSkills);
  const launch = {
    ...kind,
    remoteSkills: kind.consulted ? [] : remoteSkills,
    options,
    env,
    locations: catalog.locations,
    resolution,
    selection: kind.consulted ? withoutTools(selection) : selection,
    file,
    consent: consent && { ...consent, ...(file && { selector: file.selector }) },
    project,
    visibility: planVisibility(selection, project, catalog.locations, env),
    isDefaultModel: !options.model && usesDefaultModel(resolution),
    isTierExplicit: options.tier !== undefined || /.@/.test(name),
    warnings,
    prices: catalog.config.prices,
  };
  return hasSoul(selection) ? (await import('./soul/attach.js')).withSoul(launch) : launch;
}

function usesDefaultModel({ merged, selection: { tier, runtime } }: Resolution): boolean {
  return merged.tiers[tier].model !== runtime.model && isBuiltInModel(runtime.model, runtime.harness, tier);
}

function withCallerValues(
  selection: PersonaSelection,
  { inputs, timeoutSeconds, allow = [], deny = [] }: LaunchOptions,
): PersonaSelection {
  const declared = Object.keys(selection.inputs ?? {});
  const unknown = Object.keys(inputs ?? {}).find((name) => !declared.includes(name));
  if (unknown !== undefined) {
    throw new WorkforceError('usage', `"${selection.personaId}" has no input named ${unknown}`, {
      hint:
        didYouMean(unknown, declared) ??
        (declared.length ? `Its inputs are ${declared.join(', ')}.` : 'It declares no inputs.'),
    });
  }
  if (timeoutSeconds !== undefined && !(timeoutSeconds > 0 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
    throw new WorkforceError(
      'usage',
      `the timeout must be a number of seconds above 0, at most ${MAX_TIMEOUT_SECONDS}`,
    );
  }
  const invalidRule = [...allow, ...deny].find((rule) => !isRuleSyntax(rule));
  if (invalidRule !== undefined)
    throw new WorkforceError('usage', `expected a rule such as Edit or "Bash(npm test *)", got "${invalidRule}"`);
  const permissions = { ...selection.permissions };
  if (allow.length > 0) permissions.allow = [...(permissions.allow ?? []), ...allow];
  if (deny.length > 0) permissions.deny = [...(permissions.deny ?? []), ...deny];
  const harnessSettings = { ...selection.runtime.harnessSettings, ...(timeoutSeconds && { timeoutSeconds }) };
  return {
    ...selection,
    runtime: { ...selection.runtime, harnessSettings },
    ...(allow.length + deny.length > 0 && { permissions }),
    ...(inputs && { inputValues: { ...selection.inputValues, ...inputs } }),
  };
}
