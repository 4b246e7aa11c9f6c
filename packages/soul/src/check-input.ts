import { schemaProblems, type Validator, WorkforceError } from '@agentworkforce/workload-router';
import { validateToolInputs, validateUserInputs } from './generated/input-validators.js';
import type { ToolInputs, UserInputs } from './inputs.js';

export type Inputs = Required<ToolInputs & UserInputs>;

const MAX_INPUT_CHARACTERS = 256 * 1024;
const USER_INPUTS = ['patch', 'influence', 'response'];

/** Validates `value` against the schema for `name` and returns it. Throws an error that lists the invalid fields. */
export function checkInput<Name extends keyof Inputs>(name: Name, value: unknown): Inputs[Name] {
  const validate: Validator<object> = USER_INPUTS.includes(name) ? validateUserInputs : validateToolInputs;
  const text = JSON.stringify({ [name]: value ?? null });
  if (text.length > MAX_INPUT_CHARACTERS) {
    throw new WorkforceError('invalid-input', `${name} is longer than ${MAX_INPUT_CHARACTERS} characters`);
  }
  // Validate after a JSON round trip, so that the checked value is the stored one (`Infinity` becomes `null`).
  const wrapped = JSON.parse(text);
  if (validate(wrapped)) return (wrapped as Inputs)[name];
  const problems = schemaProblems(validate.errors ?? [], wrapped).slice(0, 20);
  // CLI commands send these inputs too, so the tool name prefix is removed from field paths.
  const stripInputName = (message: string): string => (name.includes('_') ? message.replace(`${name}.`, '') : message);
  const lines = problems.map(({ message, hint }) => [stripInputName(message), hint].filter(Boolean).join('. '));
  throw new WorkforceError('invalid-input', lines.join('\n  '), { hint: 'Nothing was changed.' });
}
