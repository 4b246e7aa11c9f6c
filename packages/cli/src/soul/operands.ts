import { hasMemory, hasState, type SoulPersona, soulPersona } from '@agentworkforce/soul';
import { loadCatalog, parseDataFile, resolveSelector, WorkforceError } from '@agentworkforce/workload-router';
import { InvalidArgumentError } from 'commander';
import { printDiagnostics } from '../output.js';

const REQUIREMENTS = {
  state: { has: hasState, fields: 'soul or evolution' },
  memory: { has: hasMemory, fields: 'soul or memory' },
};

/** Resolves `selector`. Throws `no-soul` if the persona lacks `part`. */
export function findSoul(selector: string, part?: keyof typeof REQUIREMENTS): SoulPersona {
  const catalog = loadCatalog();
  const persona = soulPersona(resolveSelector(catalog, selector), catalog.locations, (problem) =>
    printDiagnostics([problem]),
  );
  if (part && !REQUIREMENTS[part].has(persona)) {
    throw new WorkforceError('no-soul', `"${persona.id}" has no ${part}`, {
      hint: `Add a ${REQUIREMENTS[part].fields} field.`,
    });
  }
  return persona;
}

/** Parses a JSON operand with the data file parser. */
export function parseJsonOperand(text: string): unknown {
  const { parsed, problems } = parseDataFile('operand.json', text, (_): _ is unknown => true);
  const [problem] = problems;
  if (problem)
    throw new WorkforceError(
      'invalid-input',
      `${problem.message.replace('the file', 'the JSON')}, at ${problem.line}:${problem.column}`,
    );
  return parsed;
}

export function parsePositiveInteger(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Expected a positive integer.');
  return Number(value);
}
