import { type Env, MIN_SECRET_LENGTH, redactSecrets, type Secret } from '@agentworkforce/workload-router';
import { ADAPTERS } from '../adapters.js';
import { HELD_INPUTS, type HoldsInputs } from '../inputs.js';
import type { HarnessPlan } from '../plan.js';
import { MissingEnvRefError } from '../references.js';
import { fillTemplate, mapValues } from '../templates.js';
import { mapEnvToWorkRoot } from './map-env.js';

/** Gives the value behind each reference in a plan. */
export function referenceLookUp(plan: HarnessPlan & HoldsInputs, env: Env): (name: string) => string {
  const held = plan[HELD_INPUTS]?.() ?? {};
  return (name) => {
    const variable = name.replace(/^input:/, '');
    const value = held[name] ?? env[variable];
    if (!value) throw new MissingEnvRefError(variable, 'the plan');
    return value;
  };
}

export function harnessEnv(plan: HarnessPlan, inherited: Env, lookUp: (name: string) => string): Env {
  const own = mapValues(plan.env, (template) => fillTemplate(template, lookUp));
  const env = { ...mapEnvToWorkRoot(inherited, plan.place), PWD: plan.cwd, ...mapEnvToWorkRoot(own, plan.place) };
  ADAPTERS[plan.harness].finishEnv?.(env, inherited);
  return env;
}

/** Takes the values behind a plan's references out of a harness's messages. It throws if one of them is unset. */
export function redactor(plan: HarnessPlan, lookUp: (name: string) => string): (text: string) => string {
  const secrets = plan.references
    .map((name): Secret => [name, lookUp(name)])
    .filter(([, value]) => value.length >= MIN_SECRET_LENGTH);
  return (text) => redactSecrets(text, secrets);
}
