import {
  type Env,
  isCredentialInput,
  type PersonaInput,
  type PersonaSelection,
  refersTo,
  renderPersonaInputs,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { literal, mapValues, reference } from './templates.js';

type Inputs = Record<string, PersonaInput> | undefined;

export class MissingPersonaInputError extends WorkforceError {
  override name = 'MissingPersonaInputError';
  readonly inputs: string[];

  constructor(missing: [string, PersonaInput][]) {
    const described = missing.map(([name, { description }]) => (description ? `${name} (${description})` : name));
    const flags = missing.map(([name]) => `--input ${name}=<value>`).join(' ');
    const variables = missing.map(([name, input]) => input.env ?? name).join(' and ');
    super('missing-input', `no value for the required input ${described.join(', ')}`, {
      hint: `Pass ${flags}, or set ${variables}.`,
    });
    this.inputs = missing.map(([name]) => name);
  }
}

/** Each input takes the first value that is not empty: the caller's, its variable's, its default. */
export function resolvePersonaInputs(
  inputs: Inputs,
  provided: Record<string, string> | undefined,
  env: Env,
): { values: Record<string, string> } {
  const values = mapValues(inputs, (input, name) => provided?.[name] || env[input.env ?? name] || input.default || '');
  const missing = Object.entries(inputs ?? {}).filter(([name, input]) => !values[name] && !input.optional);
  if (missing.length > 0) throw new MissingPersonaInputError(missing);
  return { values };
}

export interface InputTemplates {
  templates: Record<string, string>;
  /** Credentials that are not in the environment, by the name in their placeholder. */
  held: Record<string, string>;
}

/** Resolves the inputs. A reference stands for each credential, and for what `env` or a server takes from a variable. */
export function inputTemplates(selection: PersonaSelection, env: Env): InputTemplates {
  const { inputs, inputValues } = selection;
  const held: Record<string, string> = {};
  const templates = mapValues(resolvePersonaInputs(inputs, inputValues, env).values, (value, name) => {
    const variable = inputs?.[name]?.env ?? name;
    if (!value) return '';
    const isCredential = isCredentialInput(selection, name, value);
    if (env[variable] === value && (isCredential || refersTo(selection, name))) return reference(variable);
    if (!isCredential) return literal(value);
    held[`input:${name}`] = value;
    return reference(`input:${name}`);
  });
  return { templates, held };
}

/** The template of a prompt, with its inputs in place. */
export function promptTemplate(text: string, inputs: Record<string, string>): string {
  const bracedInput = /\$\{\$\}\{([A-Z_][A-Z0-9_]*)\}/g;
  const escaped = literal(text).replace(bracedInput, (whole, name) => (name in inputs ? reference(name) : whole));
  return renderPersonaInputs(escaped, inputs);
}

/** A plan carries its held credentials under this key, behind a function, so that no way of printing it shows them. */
export const HELD_INPUTS: unique symbol = Symbol.for('agentworkforce.heldInputs');

export interface HoldsInputs {
  [HELD_INPUTS]?: () => Record<string, string>;
}
