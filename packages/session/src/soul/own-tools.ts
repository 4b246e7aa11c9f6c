import type { Gap } from '@agentworkforce/harness-kit';
import {
  EXTERNAL_EFFECT_TOOLS,
  listKeyVariables,
  listToolNames,
  type SoulPersona,
  type ToolName,
} from '@agentworkforce/soul';
import type { Env, PersonaSelection } from '@agentworkforce/workload-router';
import { coversTool, parseRule } from '@agentworkforce/workload-router';
import { isObeyed } from '../consent/obeyed-variables.js';

/** The persona's own tools that its rules allow. The launcher serves no others, so this holds on every harness. */
export function offeredTools(
  persona: SoulPersona,
  { permissions = {}, runtime }: PersonaSelection,
): { tools: ToolName[]; gaps: Gap[] } {
  const { allow, deny, only, mode } = permissions;
  const names = (rules: string[] | undefined, tool: ToolName): boolean =>
    (rules ?? []).some((rule) => coversTool(parseRule(rule), `mcp__persona__${tool}`));
  const isReadOnly = mode === 'plan' || runtime.harnessSettings.sandboxMode === 'read-only';

  const wanted = listToolNames(persona).filter((tool) => !names(deny, tool));
  const unlisted = wanted.filter((tool) => only && !names(only, tool));
  const outward = wanted.filter((tool) => isReadOnly && tool in EXTERNAL_EFFECT_TOOLS && !names(allow, tool));
  const gap = (field: string, left: ToolName[], why: string): Gap[] =>
    left.length > 0 ? [{ field, message: `the persona goes without ${left.join(', ')}: ${why}` }] : [];
  return {
    tools: wanted.filter((tool) => !unlisted.includes(tool) && !outward.includes(tool)),
    gaps: [
      ...gap('permissions.only', unlisted, 'list mcp__persona, or each as mcp__persona__<tool>'),
      ...gap('faculties', outward, 'it is read-only, so name each in permissions.allow as mcp__persona__<tool>'),
    ],
  };
}

/** The launcher calls the faculties' services, so the harness gets their keys only where it needs them itself. */
export function withoutFacultyKeys(env: Env, selection: PersonaSelection): { env: Env; gaps: Gap[] } {
  const { faculties = [], runtime, body, inputs = {} } = selection;
  const words = new Set([
    ...(JSON.stringify([selection.env, selection.mcpServers]).match(/(?<=\$\{?)\w+/g) ?? []),
    ...Object.entries(inputs).map(([name, input]) => input.env ?? name),
    ...(body?.runtime?.credentials ?? []).map(({ envVar }) => envVar),
  ]);
  const mayLogIn = (name: string): boolean =>
    isObeyed(name) && !(runtime.harness === 'claude' && name.startsWith('OPENAI'));
  const keys = [...new Set(faculties.flatMap(listKeyVariables))].filter((name) => env[name]);
  const shared = keys.filter((name) => words.has(name) || mayLogIn(name));
  return {
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !keys.includes(name) || shared.includes(name))),
    gaps: shared
      .filter((name) => !words.has(name))
      .map((name) => ({ field: 'faculties', message: `the agent can read ${name}, which its harness may need` })),
  };
}
