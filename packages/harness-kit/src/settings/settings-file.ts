import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Env,
  type PermissionMode,
  type ProjectComponent,
  readTextFile,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { isDirectory, isFile } from '../paths.js';
import type { PolicyRule } from '../permissions/policy.js';

export type Table = Record<string, unknown>;

export interface SettingsContext {
  env: Env;
  /** The real project, and the working directory in it. */
  projectRoot: string;
  cwd: string;
  /** The launch's MCP servers, as they are spelled in rules. */
  servers: string[];
}

/** The modes that are stricter than a sandboxed launch's default, strictest first. */
export const RESTRICTIVE_MODES = ['plan', 'dontAsk', 'default'] as const;
export type RestrictiveMode = (typeof RESTRICTIVE_MODES)[number];

/** What one settings file of a harness restricts and allows, with paths in a persona's syntax. */
export interface SettingsFile {
  path: string;
  deny?: PolicyRule[];
  ask?: PolicyRule[];
  allow?: string[];
  defaultMode?: RestrictiveMode;
  disabledModes?: PermissionMode[];
  /** Restricting settings that only the file's own harness can apply, in its own format. */
  nativeSettings?: Table;
  /** Whether it turns on the harness's own sandbox for commands. */
  sandboxesCommands?: boolean;
  /** What it configures besides permissions. */
  components?: ProjectComponent[];
  /** What looks like a restriction and is not valid. */
  warnings?: string[];
}

/** The model that the user's own configuration selects. */
export interface UserModel {
  name?: string;
  /** The file or variable that selects it. */
  source?: string;
  /** The user's provider may not serve the models of the built-in profiles, or the choice is explicit. */
  overridesProfile: boolean;
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `value` if it is a table, else an empty one. */
export function toTable(value: unknown): Table {
  return isTable(value) ? value : {};
}

export function toOptionalString(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** The member of `known` that `value` spells in any letter case. Any other value adds to `warnings`. */
export function matchKeyword(
  value: unknown,
  field: string,
  known: readonly string[],
  warnings: string[],
): string | undefined {
  if (value === undefined) return undefined;
  const keyword = known.find((each) => each.toLowerCase() === toOptionalString(value)?.trim().toLowerCase());
  if (!keyword) warnings.push(`${field} is ignored: expected one of ${known.join(', ')}`);
  return keyword;
}

/** A list of strings that restricts. Any other type is an error, because skipping it would drop the restriction. */
export function toStringList(value: unknown, field: string, path: string): string[] {
  const items = [value ?? []].flat();
  if (items.every((item) => typeof item === 'string')) return items;
  throw createSettingsError(path, `expected ${field} to be a list of strings`);
}

/** undefined when the file does not exist. */
export function readSettingsText(path: string): string | undefined {
  if (!isFile(path)) return undefined;
  try {
    return readTextFile(path);
  } catch (error) {
    throw createSettingsError(path, (error as Error).message);
  }
}

/** A JSON file with optional comments. undefined when it does not exist. */
export function readJsonSettings(path: string): Table | undefined {
  const text = readSettingsText(path);
  return text === undefined ? undefined : parseJsonSettings(text, path);
}

export function parseJsonSettings(text: string, path: string): Table {
  const errors: ParseError[] = [];
  let data: unknown;
  try {
    data = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  } catch {
    throw createSettingsError(path, 'the JSON is nested too deeply');
  }
  const [error] = errors;
  if (error) {
    const lineNumber = text.slice(0, error.offset).split('\n').length;
    throw createSettingsError(`${path}:${lineNumber}`, `not valid JSON (${printParseErrorCode(error.error)})`);
  }
  if (!isTable(data)) throw createSettingsError(path, 'expected a JSON object');
  return data;
}

/** The files of `directory` whose names end in `extension`, sorted. */
export function listFiles(directory: string, extension: string): string[] {
  if (!isDirectory(directory)) return [];
  return readdirSync(directory)
    .filter((name) => name.endsWith(extension) && !name.startsWith('.'))
    .sort()
    .map((name) => join(directory, name));
}

/** The components in `keys` for which `data` has a value that is not empty. */
export function findComponents(data: Table, keys: Record<string, ProjectComponent>): ProjectComponent[] {
  return Object.entries(keys).flatMap(([key, component]) => (Object.keys(data[key] ?? {}).length > 0 ? component : []));
}

export function createSettingsError(location: string, reason: string): WorkforceError {
  return new WorkforceError('harness-config', `cannot read the permission rules in ${location}: ${reason}`, {
    hint: 'Fix the file, then launch again. A launch does not start without the rules that it may contain.',
  });
}
