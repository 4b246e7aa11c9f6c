import { existsSync, readFileSync } from 'node:fs';
import { type ConfigVisibility, planConfigVisibility } from '@agentworkforce/harness-kit';
import { type Env, type Locations, type PersonaSelection, SIDECAR_KINDS } from '@agentworkforce/workload-router';
import type { LoadedProject } from './project-config/load.js';

/** Which of the repository's harness configuration the sandbox exposes, given what the persona refers to. */
export function planVisibility(
  selection: PersonaSelection,
  project: LoadedProject | undefined,
  { checkoutRoot, cwd }: Locations,
  env: Env,
): ConfigVisibility {
  const { mcpServers, hooks, runtime, inputs, inputValues } = selection;
  const { nativeHooks, commands, agents, components = [] } = project?.additions ?? {};
  const sidecars = SIDECAR_KINDS.flatMap((kind) => {
    const path = selection[kind];
    return selection[`${kind}Content`] ?? (path && existsSync(path) ? readFileSync(path, 'utf8') : []);
  });
  return planConfigVisibility({
    projectRoot: checkoutRoot,
    cwd,
    env,
    commands: listStrings([mcpServers, hooks, nativeHooks]),
    texts: listStrings([runtime.systemPrompt, sidecars, selection.env, inputs, inputValues, commands, agents]),
    paths: project?.visiblePaths ?? [],
    includesInstructions: components.includes('instructions'),
  });
}

function listStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(listStrings) : [];
}
