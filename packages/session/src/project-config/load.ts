import { dirname, join } from 'node:path';
import { type Gap, MissingEnvRefError, makeEnvRefResolver, type ProjectAdditions } from '@agentworkforce/harness-kit';
import { createHiddenPathTest } from '@agentworkforce/harness-kit/internal/project/hidden-paths';
import { mapServer } from '@agentworkforce/harness-kit/internal/references';
import { type ConvertedProject, convertProject } from '@agentworkforce/packs/formats/project/convert-project';
import { readProjectContents } from '@agentworkforce/packs/formats/project/read-project';
import {
  type Env,
  HOOK_EVENTS,
  type Locations,
  type McpServerSpec,
  type PersonaHooks,
  type PersonaSelection,
  type ProjectComponent,
} from '@agentworkforce/workload-router';
import { type Consent, createConsent } from '../consent/consent.js';
import { listProjectGrants } from './grants.js';

/** What `projectConfig` adds to a launch. */
export interface LoadedProject {
  /** The persona with the project's skills, servers, hooks and allow rules merged in. */
  selection: PersonaSelection;
  additions: ProjectAdditions;
  /** The skills' and plugins' directories, which the agent must be able to read where they are. */
  visiblePaths: string[];
  consent: Consent | undefined;
  gaps: Gap[];
}

export function loadProjectConfig(
  components: ProjectComponent[],
  selection: PersonaSelection,
  locations: Locations,
  env: Env,
): LoadedProject {
  const { checkoutRoot } = locations;
  const contents = readProjectContents({
    components,
    locations,
    env,
    isHidden: createHiddenPathTest(selection, checkoutRoot),
  });
  const converted = convertProject(contents, selection.runtime.harness, locations);
  const { servers: _, variableDefaults: __, hooks, notes, ...additions } = converted;
  const gaps = [...contents.notes, ...notes];
  const skills = contents.skills.filter(({ id }) => !selection.skills.some((skill) => skill.id === id));
  const allow = [...(selection.permissions?.allow ?? []), ...contents.allow.map(({ rule }) => rule)];
  const { grants, files } = listProjectGrants(contents, locations);
  const pluginPaths = additions.plugins
    .filter((specifier) => specifier.startsWith('./'))
    .flatMap((path) => [join(checkoutRoot, dirname(path)), join(checkoutRoot, path)]);
  return {
    selection: {
      ...selection,
      skills: [...selection.skills, ...skills.map(({ id, path }) => ({ id, path, source: path }))],
      mcpServers: { ...selectStartableServers(converted, env, gaps), ...selection.mcpServers },
      hooks: mergeHooks([selection.hooks ?? {}, ...hooks]),
      permissions: { ...selection.permissions, allow: [...new Set(allow)] },
    },
    additions: { components, ...additions },
    visiblePaths: [...skills.map(({ path }) => path), ...pluginPaths],
    consent: createConsent({ kind: 'projectConfig', personaId: selection.personaId, files }, grants, locations),
    gaps,
  };
}

/** A harness starts without a project's server whose variable is unset, so that must not stop the launch. */
function selectStartableServers(
  { servers, variableDefaults }: ConvertedProject,
  env: Env,
  gaps: Gap[],
): Record<string, McpServerSpec> {
  const resolveReferences = makeEnvRefResolver(env);
  const restoreDefaults = (value: string): string =>
    value.replace(/\$\{(\w+)\}/g, (reference, name: string) =>
      Object.hasOwn(variableDefaults, name) ? `\${${name}:-${variableDefaults[name]}}` : reference,
    );
  const entries = Object.entries(servers).flatMap(([name, written]) => {
    const server = mapServer(written, name, restoreDefaults);
    try {
      mapServer(server, name, resolveReferences);
      return [[name, server] as const];
    } catch (error) {
      if (!(error instanceof MissingEnvRefError)) throw error;
      gaps.push({
        field: `mcpServers.${name}`,
        message: `the project's server is left out: ${error.variable} is not set`,
      });
      return [];
    }
  });
  return Object.fromEntries(entries);
}

/** A project may define the same hook for two harnesses, and it must run once. */
function mergeHooks(sources: PersonaHooks[]): PersonaHooks {
  const entries = HOOK_EVENTS.map((event) => {
    const hooks = sources.flatMap((source) => source[event] ?? []);
    return [event, [...new Map(hooks.map((hook) => [JSON.stringify(hook), hook])).values()]] as const;
  });
  return Object.fromEntries(entries.filter(([, hooks]) => hooks.length > 0));
}
