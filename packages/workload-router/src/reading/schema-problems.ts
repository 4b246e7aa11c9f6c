import type { Diagnostic } from '../errors.js';
import { maskText } from '../secrets/mask.js';
import { didYouMean } from '../suggest.js';
import type { FieldPath } from './syntax.js';

/** A validator that ajv compiled at build time. */
export interface Validator<T> {
  (value: unknown): value is T;
  errors?: SchemaError[] | null;
}

interface SchemaError {
  keyword: string;
  instancePath: string;
  message?: string;
  propertyName?: string;
  data?: unknown;
  params: {
    allowedValue?: unknown;
    limit?: number;
    additionalProperty?: string;
    missingProperty?: string;
    allowedValues?: string[];
    type?: string | string[];
  };
  parentSchema?: { properties?: object; expected?: string };
}

export interface FieldProblem extends Pick<Diagnostic, 'message' | 'hint'>, Partial<Pick<Diagnostic, 'severity'>> {
  field: FieldPath;
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

const MAX_VALUES = 20_000;

/** ajv keeps an error for each wrong value, and a file within the size limit can hold millions. */
export function withValueLimit<T>(validate: Validator<T>): Validator<T> {
  const limited: Validator<T> = (value: unknown): value is T => {
    const fits = valueCount(value) <= MAX_VALUES;
    const isValid = fits && validate(value);
    const message = `holds too many values: the limit is ${MAX_VALUES}`;
    limited.errors = fits ? validate.errors : [{ keyword: 'maxValues', instancePath: '', params: {}, message }];
    return isValid;
  };
  return limited;
}

function valueCount(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((count: number, item) => count + valueCount(item), 1);
}

/** Puts ajv's errors in the user's words, one for each field. */
export function schemaProblems(errors: SchemaError[], root: unknown): FieldProblem[] {
  const problems = new Map<string, FieldProblem>();
  for (const error of errors) {
    // These only repeat that an error inside them happened.
    if (error.keyword === 'if' || error.keyword === 'propertyNames') continue;
    const problem = describe(error, fieldPath(error.instancePath, root));
    const key = JSON.stringify([problem.field, error.params.missingProperty]);
    if (!problems.has(key) || error.keyword === 'enum') problems.set(key, problem);
  }
  return [...problems.values()];
}

export function fieldName(field: FieldPath): string {
  return field.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
}

function describe(
  { keyword, params, parentSchema, data, propertyName, message }: SchemaError,
  field: FieldPath,
): FieldProblem {
  const name = fieldName(field) || 'the file';
  const inside = field.length ? ` in ${name}` : '';
  if (params.additionalProperty !== undefined) {
    const known = Object.keys(parentSchema?.properties ?? {});
    const hint =
      didYouMean(params.additionalProperty, known) ??
      (field.length ? `The fields are ${known.join(', ')}.` : undefined);
    return {
      field: [...field, params.additionalProperty],
      message: `unknown field "${params.additionalProperty}"${inside}`,
      ...(hint && { hint }),
    };
  }
  if (params.missingProperty !== undefined)
    return { field, message: `missing field "${params.missingProperty}"${inside}` };
  if (propertyName !== undefined) {
    return {
      field: [...field, propertyName],
      message: `the name "${propertyName}"${inside} must be ${parentSchema?.expected}`,
    };
  }
  if (params.allowedValues) {
    const hint = typeof data === 'string' && didYouMean(data, params.allowedValues);
    return {
      field,
      message: `${name} must be one of ${params.allowedValues.join(', ')}, not ${shown(data)}`,
      ...(hint && { hint }),
    };
  }
  if (keyword === 'type') {
    const types = [params.type ?? []].flat();
    const needsQuotes = types.includes('string') && (typeof data === 'number' || typeof data === 'boolean');
    // The value is not shown: it may be a secret in the wrong place.
    const message = `${name} must be ${types.map(typeName).join(' or ')}, not ${typeName(jsonType(data))}`;
    return { field, message, ...(needsQuotes && { hint: 'Put the value in quotes.' }) };
  }
  if (keyword === 'pattern') return { field, message: `${name} must be ${parentSchema?.expected}, not ${shown(data)}` };
  if (keyword === 'const')
    return {
      field,
      message: `${name} must be ${parentSchema?.expected ?? shown(params.allowedValue)}, not ${shown(data)}`,
    };
  if (/^min(Length|Items|Properties)$/.test(keyword) && params.limit === 1)
    return { field, message: `${name} must not be empty` };
  return { field, message: `${name} ${message?.replace('NOT', 'not')}` };
}

function fieldPath(pointer: string, root: unknown): FieldPath {
  let value = root;
  return pointer
    .split('/')
    .slice(1)
    .map((part) => {
      const step = Array.isArray(value) ? Number(part) : part.replaceAll('~1', '/').replaceAll('~0', '~');
      value = (value as Record<string | number, unknown>)[step];
      return step;
    });
}

function jsonType(value: unknown): string {
  if (value === null || value === undefined) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

function typeName(type: string): string {
  return TYPE_NAMES[type] ?? type;
}

function shown(value: unknown): string {
  if (typeof value === 'object') return typeName(jsonType(value));
  const text = maskText(JSON.stringify(value));
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}
