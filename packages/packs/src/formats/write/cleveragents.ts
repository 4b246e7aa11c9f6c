import { presetsOf, type Resolution } from '@agentworkforce/workload-router';
import { compact, type Note } from '../draft.js';
import { withoutSecrets } from '../redact.js';
import { cannotKeep, leaveOut, OURS_ALONE } from './agent.js';
import { yamlText } from './yaml.js';

const ALIASES = /^(opus|sonnet|haiku)\b/;
const NOT_EXPORTED = ['inputs', 'mcpServers', 'soul', ...OURS_ALONE] as const;

/** A CleverAgents persona: a model, arguments and a scope. */
export function writeCleverAgents({ merged, persona, selection }: Resolution, notes: Note[]): string {
  const { harness, model, systemPrompt, harnessSettings, ...sidecars } = persona.tiers[selection.tier];
  const { reasoning, temperature, maxOutputTokens, ...settings } = harnessSettings;
  const baseArguments = {
    ...compact({ reasoning, temperature, max_tokens: maxOutputTokens }),
    ...merged.baseArguments,
  };
  const { id, description, icon, color, greeting, cycleOrder, scopedProjects, scopedPlans } = merged;
  const clean = withoutSecrets(
    { id, description, greeting, scopedProjects, scopedPlans, baseArguments, argumentPresets: presetsOf(merged) },
    notes,
  );

  const absent = [
    ...(systemPrompt ? ['systemPrompt'] : []),
    ...Object.keys(sidecars),
    ...Object.keys(settings).map((key) => `harnessSettings.${key}`),
    ...(merged.skills.length > 0 ? ['skills'] : []),
    ...NOT_EXPORTED.filter((key) => merged[key] !== undefined),
  ];
  for (const field of absent) (/sandboxMode|webSearch/.test(field) ? cannotKeep : leaveOut)({ notes }, field);
  for (const field of (['permissions', 'hooks', 'mount'] as const).filter((key) => merged[key]))
    cannotKeep({ notes }, field);
  if (ALIASES.test(model))
    notes.push({ field: 'model', message: `${model} is Claude Code's alias: put the model's full name in actor` });

  return yamlText({
    name: id,
    actor: model.includes('/')
      ? model.replace(/^openai-codex\//, 'openai/')
      : `${harness === 'claude' || model.startsWith('claude-') ? 'anthropic' : 'openai'}/${model}`,
    description: clean.description,
    icon: icon ?? '',
    color: color ?? null,
    base_arguments: clean.baseArguments,
    scoped_projects: clean.scopedProjects ?? [],
    scoped_plans: clean.scopedPlans ?? [],
    cycle_order: cycleOrder ?? 0,
    greeting: clean.greeting ?? '',
    argument_presets: clean.argumentPresets?.map(({ name, display = name, overrides = {} }) => ({
      name,
      display,
      overrides,
    })),
  });
}
