import { basename } from 'node:path';
import type { Diagnostic } from '../errors.js';
import { validatePersonaFile } from '../generated/validators.js';
import type { PersonaFile } from '../persona-file.js';
import { type DataFile, locate, type ParsedTexts, readDataFile } from '../reading/data-file.js';
import { type FieldProblem, type Validator, withValueLimit } from '../reading/schema-problems.js';
import { type Overlay, type PathBases, toOverlay } from './overlay.js';

/** The layer that a persona comes from. */
export type PersonaSource = 'cwd' | 'user' | `dir:${number}` | 'library';

/** One persona file in a layer. */
export interface Entry {
  path: string;
  text: string;
  source: PersonaSource;
  /** Its id. A file that does not parse claims every id that it might have, so that it is never skipped unseen. */
  ids: string[];
  intents: string[];
  /** Absent when the file is broken. */
  overlay?: Overlay;
  /** The sound fields of a broken file, only for finding its other problems. */
  remainder?: Overlay;
  problems: Diagnostic[];
}

export const personaValidator: Validator<PersonaFile> = /* @__PURE__ */ withValueLimit(validatePersonaFile);

export function readEntry(path: string, source: PersonaSource, bases: PathBases, known?: ParsedTexts): Entry {
  return toEntry(readDataFile(path, personaValidator, known), source, bases);
}

export function toEntry(file: DataFile<PersonaFile>, source: PersonaSource, bases: PathBases): Entry {
  const { path, text, parsed = file.value } = file;
  const { id, intent } = (parsed ?? {}) as Record<string, unknown>;
  const ids = id && typeof id === 'string' ? [id] : [basename(path).replace(/\.\w+$/, ''), ...scan(text, 'id')];
  const intents = typeof intent === 'string' ? [intent] : parsed ? [] : scan(text, 'intent');

  const found: FieldProblem[] = [];
  const overlay = toOverlay(file.value ?? soundFields(parsed), path, bases, found);
  const problems = [...file.problems, ...locate(file, found)].sort(
    (a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0,
  );
  const isValid = problems.every((problem) => problem.severity === 'warning');
  return { path, text, source, ids, intents, problems, ...(isValid ? { overlay } : { remainder: overlay }) };
}

function soundFields(parsed: unknown): PersonaFile {
  const fields = parsed?.constructor === Object ? Object.entries(parsed) : [];
  const sound = fields.filter(([key, value]) => personaValidator({ id: '_', [key]: value }));
  return { id: '_', ...Object.fromEntries(sound) };
}

/** Finds a key's values in text that does not parse. */
function scan(text: string, key: string): string[] {
  return [...text.matchAll(new RegExp(`\\b${key}\\W{1,8}([\\w-]+)`, 'g'))].map((match) => match[1] ?? '');
}
