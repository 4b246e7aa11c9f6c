import { readFileSync, statSync } from 'node:fs';
import type { Diagnostic } from '../errors.js';
import { maskData } from '../secrets/mask.js';
import { json } from './json.js';
import { type FieldProblem, schemaProblems, type Validator } from './schema-problems.js';
import { type Syntax, SyntaxProblem } from './syntax.js';
import { yaml } from './yaml.js';

export const MAX_FILE_BYTES: number = 4 * 2 ** 20;
const MAX_PROBLEMS = 50;
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A JSON or YAML file, read and checked. */
export interface DataFile<T> {
  path: string;
  text: string;
  /** The parsed text, valid or not. */
  parsed?: unknown;
  /** Present when the file is valid. */
  value?: T;
  problems: Diagnostic[];
}

/** What YAML texts parse to. */
export type ParsedTexts = Map<string, unknown>;

export function isYamlName(name: string): boolean {
  return /\.ya?ml$/i.test(name);
}

export function isDataFileName(name: string): boolean {
  return /^[^.].*\.(jsonc?|ya?ml)$/i.test(name) && !/((^|\.)schema|^package)\.json$/i.test(name);
}

/** Never throws for a bad file: what is wrong with it is in `problems`. */
export function readDataFile<T>(path: string, validator: Validator<T>, known?: ParsedTexts): DataFile<T> {
  let text: string;
  try {
    text = readTextFile(path);
  } catch (error) {
    return { path, text: '', problems: [{ severity: 'error', message: (error as Error).message, file: path }] };
  }
  return parseDataFile(path, text, validator, isYamlName(path) ? known : undefined);
}

export function parseDataFile<T>(
  path: string,
  text: string,
  validator: Validator<T>,
  known?: ParsedTexts,
): DataFile<T> {
  let parsed: unknown;
  try {
    if (!/\S/.test(text)) throw new SyntaxProblem('the file is empty', 0);
    parsed = known?.get(text) ?? syntaxOf(path).parse(text);
    known?.set(text, parsed);
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    return {
      path,
      text,
      problems: [
        {
          severity: 'error',
          message: error.message,
          ...(error.hint && { hint: error.hint }),
          file: path,
          ...position(text, error.offset),
        },
      ],
    };
  }
  if (validator(parsed)) return { path, text, parsed, value: parsed, problems: [] };
  return { path, text, parsed, problems: locate({ path, text }, schemaProblems(validator.errors ?? [], parsed)) };
}

/** Gives problems their file, line and column, in the order they stand in the file. */
export function locate(file: { path: string; text: string }, problems: FieldProblem[]): Diagnostic[] {
  if (problems.length === 0) return [];
  const located: Diagnostic[] = problems
    .slice(0, MAX_PROBLEMS)
    .map((problem) => ({ problem, offset: syntaxOf(file.path).offsetOf(file.text, problem.field) }))
    .sort((a, b) => a.offset - b.offset)
    .map(({ problem: { field: _, ...problem }, offset }) => ({
      severity: 'error',
      ...maskData(problem),
      file: file.path,
      ...position(file.text, offset),
    }));
  const more = problems.length - located.length;
  return more > 0 ? [...located, { severity: 'error', message: `${more} more problems`, file: file.path }] : located;
}

/** Reads UTF-8 text of at most `MAX_FILE_BYTES`, without its byte order mark. */
export function readTextFile(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw Object.assign(new Error('the file does not exist'), { code: 'ENOENT' });
  if (!stats.isFile()) throw new Error('not a regular file');
  if (stats.size > MAX_FILE_BYTES)
    throw new Error(`the file is too large: the limit is ${MAX_FILE_BYTES / 2 ** 20} MB`);
  const bytes = readFileSync(path);
  try {
    return utf8.decode(bytes);
  } catch (cause) {
    throw new Error('the file is not UTF-8 text: save it as UTF-8', { cause });
  }
}

function syntaxOf(path: string): Syntax {
  return isYamlName(path) ? yaml : json;
}

function position(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
