import { join, relative } from 'node:path';
import {
  type Env,
  type HarnessSettings,
  HOOK_EVENTS,
  hasSoul,
  INHERITED_MODEL,
  SOUL_FIELDS,
  serverInRules,
  WorkforceError,
} from '@agentworkforce/workload-router';
import type { Adapter } from './adapter.js';
import { ADAPTERS } from './adapters.js';
import { proxyExemption, withOwnServer } from './endpoint.js';
import { checkHarnessArgs } from './harness-args.js';
import { HELD_INPUTS, type HoldsInputs, inputTemplates } from './inputs.js';
import { planInstructions } from './instructions.js';
import { stagePaths } from './paths.js';
import { buildPolicy, hasPersonaHooks } from './permissions/policy.js';
import type { Gap, HarnessPlan, PlanRequest, StagedFile } from './plan.js';
import { listOmittedComponents } from './project/components.js';
import { makeTemplateResolver, resolveEach, resolveServer } from './references.js';
import { checkDisabledMode, listInheritedRules, listSettingsGaps, readRestrictions } from './settings/restrictions.js';
import { planSkills } from './skills.js';
import { fillTemplate, literal, mapValues, referencesIn } from './templates.js';

/** Linux refuses a single argument or variable of 128 KiB. */
const MAX_ARGUMENT_BYTES = 100_000;
const SHARED_SETTINGS = ['reasoning', 'timeoutSeconds', 'webSearch'];

/** Translates a persona for its harness. It reads files, and neither writes nor starts anything. */
export function buildPlan(asked: PlanRequest): HarnessPlan {
  const request = withOwnServer(asked);
  const { selection, place, headless, harnessArgs = [] } = request;
  const { harness, model, harnessSettings: settings } = selection.runtime;
  const adapter = ADAPTERS[harness];
  if (model.startsWith('-')) throw new WorkforceError('unknown-model', `"${model}" is not a model's name`);

  const inputs = inputTemplates(selection, request.env);
  const resolve = makeTemplateResolver(request.env, inputs.templates);
  const variables = inputVariables(inputs.templates);
  const env = { ...resolveEach(selection.env, resolve, 'env'), ...variables.env };
  const mcpServers = mapValues(selection.mcpServers, (server, name) => resolveServer(server, name, resolve));
  const userEnv = withPersonaEnv(request.env, env);
  const settingsContext = {
    env: userEnv,
    projectRoot: place.projectRoot,
    cwd: join(place.projectRoot, relative(place.workRoot, place.cwd)),
    servers: Object.keys(mcpServers).map(serverInRules),
  };
  const restrictions = readRestrictions(harness, settingsContext, selection.permissions?.mode);
  const policy = buildPolicy(request, restrictions);
  checkDisabledMode(restrictions, settings.dangerouslyBypassApprovalsAndSandbox ? 'bypassPermissions' : policy.mode);
  const instructions = planInstructions(request, adapter, inputs.templates, policy);
  const skills = planSkills(request.skills ?? [], stagePaths(place).skills);
  const opening = planOpening(request);
  checkHarnessArgs(harnessArgs, adapter.flags, { restricted: isRestricted(request), sandboxed: place.sandboxed });

  const userModel = model === INHERITED_MODEL || request.isDefaultModel ? adapter.readUserModel(userEnv) : undefined;
  const inheritsModel = model === INHERITED_MODEL || userModel?.overridesProfile === true;
  const own = adapter.plan({
    personaId: selection.personaId,
    model: inheritsModel ? undefined : model,
    userModel: userModel?.name,
    settings,
    headless,
    opening: opening.text,
    harnessArgs,
    resume: request.resume,
    place,
    userEnv,
    instructions: [literal(request.preamble ?? ''), instructions.template].filter(Boolean).join('\n\n'),
    projectInstructions: instructions.projectText,
    project: request.project,
    restrictions,
    approvalEndpoint: request.approvalEndpoint,
    env,
    mcpServers,
    skills: skills.skills,
    hookUrl: request.endpoint?.hooks,
    policy: { ...policy, instructions: instructions.scoped },
    modeIsSet: selection.permissions?.mode !== undefined,
    configVisible:
      !place.sandboxed || (selection.mount?.ignoredPatterns ?? []).some((line) => /^!.*(?<!\.md)$/.test(line)),
  });

  const loadedComponents = [...(request.project?.components ?? [])];
  if (instructions.includesProject) loadedComponents.push('instructions');
  const plan: HarnessPlan & HoldsInputs = {
    harness,
    model: own.model ?? userModel?.name ?? INHERITED_MODEL,
    ...(inheritsModel && { modelSource: userModel?.source ?? `${adapter.title}'s default` }),
    headless,
    command: harness,
    args: own.args,
    cwd: place.cwd,
    env: { ...env, ...own.env, ...((request.endpoint || request.approvalEndpoint) && proxyExemption(userEnv)) },
    references: [...new Set(referencesIn(JSON.stringify([env, mcpServers])))],
    ...(headless && { stdin: request.prompt ?? '' }),
    ...(headless && settings.timeoutSeconds !== undefined && { timeoutSeconds: settings.timeoutSeconds }),
    resumed: request.resume !== undefined,
    needsHooks: own.needsHooks,
    hookEvents: HOOK_EVENTS.filter((event) => selection.hooks?.[event]?.length),
    inheritedRules: listInheritedRules(restrictions),
    omittedConfig: listOmittedComponents(loadedComponents, restrictions.files, settingsContext),
    place,
    files: [...own.files, ...skills.files, ...opening.files],
    gaps: [
      ...settingGaps(settings, adapter),
      ...variables.gaps,
      ...overriddenVariables(env, own.env),
      ...mountGaps(request),
      ...own.gaps,
      ...listSettingsGaps(restrictions, harness),
      ...instructions.gaps,
      ...skills.gaps,
      ...soulGaps(request),
      ...projectConfigGaps(request),
    ],
  };
  if (Object.keys(inputs.held).length > 0) plan[HELD_INPUTS] = () => inputs.held;
  return plan;
}

function isRestricted({ selection, place }: PlanRequest): boolean {
  const { deny = [], ask = [], only, mode } = selection.permissions ?? {};
  const { sandboxMode, webSearch, workspaceWriteNetworkAccess } = selection.runtime.harnessSettings;
  return (
    deny.length > 0 ||
    ask.length > 0 ||
    hasPersonaHooks(selection.hooks) ||
    only !== undefined ||
    (mode !== undefined && mode !== 'bypassPermissions') ||
    (sandboxMode !== undefined && sandboxMode !== 'danger-full-access') ||
    webSearch === false ||
    workspaceWriteNetworkAccess === false ||
    place.workRoot !== place.projectRoot
  );
}

function inputVariables(templates: Record<string, string>): { env: Record<string, string>; gaps: Gap[] } {
  const env: Record<string, string> = {};
  const gaps: Gap[] = [];
  for (const [name, template] of Object.entries(templates)) {
    if (Buffer.byteLength(template) <= MAX_ARGUMENT_BYTES) env[name] = template;
    else gaps.push({ field: `inputs.${name}`, message: 'it is too long for a variable, so only the prompt gets it' });
  }
  return { env, gaps };
}

function withPersonaEnv(env: Env, templates: Record<string, string>): Env {
  return { ...env, ...mapValues(templates, (template) => fillTemplate(template, (name) => env[name] ?? '')) };
}

function planOpening({ headless, prompt, place }: PlanRequest): { text?: string; files: StagedFile[] } {
  if (headless || !prompt) return { files: [] };
  if (Buffer.byteLength(prompt) <= MAX_ARGUMENT_BYTES) return { text: prompt, files: [] };
  const path = stagePaths(place).opening;
  return { text: `My message is in ${path}. Read all of it, and act on it.`, files: [{ path, contents: prompt }] };
}

function settingGaps(settings: HarnessSettings, adapter: Adapter): Gap[] {
  const honoured: string[] = [...SHARED_SETTINGS, ...adapter.settings];
  return Object.entries(settings)
    .filter(([name, value]) => value !== undefined && !honoured.includes(name))
    .map(([name, value]) => {
      const instead = value === 'read-only' ? '; edits, and commands that do more than read, are denied instead' : '';
      return { field: `harnessSettings.${name}`, message: `${adapter.title} has no such setting${instead}` };
    });
}

/** The session package compiles these fields. A caller that plans without it is told. */
function soulGaps({ selection, preamble }: PlanRequest): Gap[] {
  if (preamble !== undefined || !hasSoul(selection)) return [];
  const message = 'it takes effect through launch() and run(), or compiled into the preamble';
  return SOUL_FIELDS.filter((field) => selection[field]).map((field) => ({ field, message }));
}

function projectConfigGaps({ selection, project }: PlanRequest): Gap[] {
  if (project || !selection.projectConfig?.length) return [];
  return [{ field: 'projectConfig', message: 'it takes effect through launch() and run()' }];
}

function mountGaps({ selection: { mount }, place }: PlanRequest): Gap[] {
  const hasRules = mount?.ignoredPatterns?.length || mount?.readonlyPatterns?.length;
  return hasRules && !place.sandboxed
    ? [{ field: 'mount', message: 'with no sandbox, no file is hidden or read-only' }]
    : [];
}

function overriddenVariables(persona: Record<string, string>, own: Record<string, string>): Gap[] {
  return Object.keys(persona)
    .filter((name) => name in own && own[name] !== persona[name])
    .map((name) => ({ field: `env.${name}`, message: 'the launcher sets this variable itself' }));
}
