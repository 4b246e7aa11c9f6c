import type { ArgumentPreset } from '@agentworkforce/workload-router';
import { compact, type Draft, newDraft, nonEmpty, note, type Source } from '../draft.js';
import { Fields, invalidAgent } from './fields.js';

/** A CleverAgents persona. Its rules for presets and the cycle are a persona's own, and are checked with the rest. */
export function readCleverAgents(source: Source, data: Record<string, unknown>): Draft {
  const fields = new Fields(data);
  const [name, actor] = [fields.text('name'), fields.text('actor')];
  if (!name?.trim() || /[/\\\p{Cc}]|\.\./u.test(name))
    throw invalidAgent('name must be given, with no /, \\, .. or control character');
  if (!actor || !/^[^/]+\/./.test(actor)) throw invalidAgent('actor must be given as namespace/name');

  const draft = newDraft('cleveragents', source, name);
  const isOwnActor = actor.startsWith('local/');
  if (isOwnActor) note(draft, 'actor', `${actor} is defined in CleverAgents, so the routing profile picks the model`);
  const presets = [fields.take('argument_presets') ?? []].flat().map((entry): ArgumentPreset => {
    const preset = new Fields(entry, 'argument_presets');
    const overrides = new Fields(preset.take('overrides') ?? {}, 'argument_presets.overrides').data;
    const read = { name: preset.text('name') ?? '', display: preset.text('display'), overrides };
    preset.noteRest(draft);
    return read;
  });
  Object.assign(draft.persona, {
    description: fields.text('description'),
    model: isOwnActor ? undefined : actor,
    icon: fields.text('icon') || undefined,
    color: fields.text('color'),
    greeting: fields.text('greeting') || undefined,
    cycleOrder: fields.number('cycle_order'),
    scopedProjects: nonEmpty(fields.texts('scoped_projects')),
    scopedPlans: nonEmpty(fields.texts('scoped_plans')),
    baseArguments: compact(new Fields(fields.take('base_arguments') ?? {}, 'base_arguments').data),
    argumentPresets: nonEmpty(presets),
  });
  fields.noteRest(draft);
  return draft;
}
