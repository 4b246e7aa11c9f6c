import { WorkforceError } from '../errors.js';
import type { PersonaSelection } from '../persona.js';
import type { HarnessSettings } from '../persona-file.js';
import type { FieldProblem } from '../reading/schema-problems.js';
import type { FieldPath } from '../reading/syntax.js';
import { didYouMean } from '../suggest.js';
import type { ArgumentPreset, Arguments, PresetFields } from './preset-fields.js';

export const DEFAULT_PRESET = 'default';

export const PRESET_FIELDS = [
  'baseArguments',
  'argumentPresets',
  'scopedProjects',
  'scopedPlans',
  'icon',
  'color',
  'greeting',
  'cycleOrder',
] as const;

/** The arguments that stand for a harness setting. */
const SETTINGS: { names: string[]; key: keyof HarnessSettings; expected: string; accepts(value: unknown): boolean }[] =
  [
    {
      names: ['reasoning', 'reasoning_effort', 'effort'],
      key: 'reasoning',
      expected: 'one of low, medium, high, xhigh',
      accepts: (value) => ['low', 'medium', 'high', 'xhigh'].includes(value as string),
    },
    {
      names: ['max_tokens', 'max_output_tokens', 'maxOutputTokens'],
      key: 'maxOutputTokens',
      expected: 'a whole number above 0',
      accepts: (value) => Number.isSafeInteger(value) && Number(value) > 0,
    },
    {
      names: ['temperature'],
      key: 'temperature',
      expected: 'a number from 0 to 2',
      accepts: (value) => typeof value === 'number' && value >= 0 && value <= 2,
    },
  ];

/** A persona that lists none has the empty `default`. */
export function presetsOf({ argumentPresets }: PresetFields): ArgumentPreset[] {
  return argumentPresets ?? [{ name: DEFAULT_PRESET, overrides: {} }];
}

/** The preset after this one. After the last comes the first. */
export function nextPreset(persona: PresetFields, current: string): string {
  const names = presetsOf(persona).map(({ name }) => name);
  return names[(names.indexOf(current) + 1) % names.length] ?? DEFAULT_PRESET;
}

/** The base arguments, with a preset's overrides merged over them, one level deep. */
export function effectiveArguments(persona: PresetFields, preset: string = DEFAULT_PRESET): Arguments {
  const presets = presetsOf(persona);
  const found = presets.find(({ name }) => name === preset);
  if (found) return { ...persona.baseArguments, ...found.overrides };
  const names = presets.map(({ name }) => name);
  throw new WorkforceError('usage', `the persona has no preset "${preset}"`, {
    hint: didYouMean(preset, names) ?? `Its presets are ${names.join(', ')}.`,
  });
}

/** The selection with each argument turned into a harness setting or an input's value, or else named as unused. */
export function withArguments(selection: PersonaSelection, persona: PresetFields, preset?: string): PersonaSelection {
  if (!persona.baseArguments && preset === undefined) return selection;
  const harnessSettings = { ...selection.runtime.harnessSettings };
  const inputValues: Record<string, string> = {};
  const unusedArguments: string[] = [];
  for (const [name, value] of Object.entries(effectiveArguments(persona, preset))) {
    if (value === null) continue;
    const setting = SETTINGS.find(({ names }) => names.includes(name));
    const isInput = Object.hasOwn(selection.inputs ?? {}, inputNameOf(name));
    if (setting) Object.assign(harnessSettings, { [setting.key]: value });
    if (isInput) inputValues[inputNameOf(name)] = asText(value);
    if (!setting && !isInput) unusedArguments.push(name);
  }
  return { ...selection, runtime: { ...selection.runtime, harnessSettings }, inputValues, preset, unusedArguments };
}

/** Every value that the base arguments or a preset may give to an input. */
export function argumentValuesFor(persona: PresetFields, input: string): string[] {
  return argumentSets(persona)
    .flatMap(([, set]) => Object.entries(set))
    .flatMap(([name, value]) => (value !== null && inputNameOf(name) === input ? asText(value) : []));
}

/** What the agent is told of its scope. Empty when the persona has none. */
export function scopeText({ scopedProjects = [], scopedPlans = [] }: PresetFields): string {
  const lines = [
    ...scopedProjects.map((project) => `- Project: ${project}`),
    ...scopedPlans.map((plan) => `- Plan: ${plan}`),
  ];
  return lines.length > 0 ? ['## Always in scope', ...lines].join('\n') : '';
}

/** What the schema cannot see in one file's presets. */
export function* presetProblems(file: PresetFields): Generator<FieldProblem> {
  const names = presetsOf(file).map(({ name }) => name);
  if (!names.includes(DEFAULT_PRESET)) {
    const message = 'argumentPresets must hold a preset named "default"';
    yield { field: ['argumentPresets'], message, hint: 'Add { "name": "default" }.' };
  }
  const seen = new Set<string>();
  for (const [index, { name, overrides = {} }] of presetsOf(file).entries()) {
    const field = ['argumentPresets', index];
    if (seen.has(name)) yield { field, message: `two presets have the name "${name}"` };
    seen.add(name);
    if (name === DEFAULT_PRESET && Object.keys(overrides).length > 0) {
      yield { field, message: 'the default preset cannot have overrides', hint: 'Move them to baseArguments.' };
    }
  }
  for (const [at, set] of argumentSets(file)) {
    for (const [name, value] of Object.entries(set)) {
      const setting = SETTINGS.find(({ names }) => names.includes(name));
      if (setting && value !== null && !setting.accepts(value))
        yield { field: [...at, name], message: `the argument ${name} must be ${setting.expected}` };
    }
  }
}

/** The base arguments and each preset's overrides, with the field that holds them. */
export function argumentSets({ baseArguments = {}, argumentPresets = [] }: PresetFields): [FieldPath, Arguments][] {
  return [
    [['baseArguments'], baseArguments],
    ...argumentPresets.map(({ overrides = {} }, index): [FieldPath, Arguments] => [
      ['argumentPresets', index, 'overrides'],
      overrides,
    ]),
  ];
}

function inputNameOf(argument: string): string {
  return argument.toUpperCase().replaceAll('-', '_');
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
