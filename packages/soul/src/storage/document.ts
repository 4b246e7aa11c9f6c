import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { copyFile } from '@agentworkforce/system';
import { parseDataFile, readDataFile, type Validator, WorkforceError } from '@agentworkforce/workload-router';
import { listHeldEffects, recordEffect } from '../journal/journal.js';
import { applyEdits, diffJson } from '../journal/json-edits.js';
import type { SoulPersona } from '../soul-persona.js';
import { type WriteFile, withLock } from './lock.js';
import { listStoreViews, registerStores } from './stores.js';

/**
 * A JSON file in a persona's write store, with a backup copy for recovery from corruption. Until the store has the
 * file, its value is inherited from the persona's other stores.
 */
export interface Document<T extends { version: unknown }> {
  name: string;
  validate: Validator<T>;
  initial(persona: SoulPersona): T;
  /** If set, a change to the file is recorded in the persona's journal under this type. */
  effectType?: 'state' | 'reminders';
  /** Adds what is derived from other files to a value that was just read. */
  refresh?(value: T, persona: SoulPersona): void;
  /** Error hint for when both copies are corrupt. */
  hint?: string;
}

const MAX_BYTES = 3 * 2 ** 20;

/** Read-only and lock-free. */
export function readDocument<T extends { version: unknown }>(persona: SoulPersona, document: Document<T>): T {
  return loadDocument(persona, document).value;
}

/** Calls `change` with the latest value under the lock, and saves the value if `change` mutated it. */
export function updateDocument<T extends { version: unknown }, Result>(
  persona: SoulPersona,
  document: Document<T>,
  change: (value: T, write: WriteFile) => Result,
): Promise<Result> {
  const { path } = getDocumentPaths(persona, document.name);
  return withLock(persona.folder, path, (write) => {
    registerStores(persona, write);
    const { value, isCorrupt } = loadDocument(persona, document);
    const before = JSON.stringify(value);
    const result = change(value, write);
    const after = JSON.stringify(value);
    const type = persona.journal && document.effectType;
    if (type && after !== before) {
      serializeDocument(persona, document, value);
      recordEffect(persona, { type, edits: diffJson(JSON.parse(before), JSON.parse(after)) });
    }
    // `value` includes the held changes.
    if (type && persona.journal?.isHeld) return result;
    if (isCorrupt) copyFile(path, join(persona.folder, `${document.name}.damaged-${Date.now()}.json`));
    if (isCorrupt || after !== before) saveDocument(persona, document, value, write);
    return result;
  });
}

/** The caller must hold the lock. */
export function saveDocument<T extends { version: unknown }>(
  persona: SoulPersona,
  document: Document<T>,
  value: T,
  write: WriteFile,
): void {
  const { path, lastGoodPath } = getDocumentPaths(persona, document.name);
  const text = serializeDocument(persona, document, value);
  write(lastGoodPath, text);
  write(path, text, { fsync: false });
}

/** Throws if `value` is too large or would not load again. */
function serializeDocument<T extends { version: unknown }>(
  persona: SoulPersona,
  { name, validate }: Document<T>,
  value: T,
): string {
  const { path } = getDocumentPaths(persona, name);
  const text = `${JSON.stringify(value, null, 2)}\n`;
  const reason =
    Buffer.byteLength(text) > MAX_BYTES
      ? 'it would be too large'
      : parseDataFile(path, text, validate).problems[0]?.message;
  if (reason) throw new WorkforceError('invalid-input', `${path} was not changed: ${reason}`);
  return text;
}

export function getDocumentPaths({ folder }: SoulPersona, name: string): { path: string; lastGoodPath: string } {
  return { path: join(folder, `${name}.json`), lastGoodPath: join(folder, `${name}.last-good.json`) };
}

function loadDocument<T extends { version: unknown }>(
  persona: SoulPersona,
  document: Document<T>,
): { value: T; isCorrupt?: boolean } {
  const views = listStoreViews(persona);
  const source = views.find((view) => existsSync(getDocumentPaths(view, document.name).path)) ?? views[1] ?? persona;
  const isInherited = source.folder !== persona.folder;
  const { value, isCorrupt } = loadFile(source, document);
  if (isInherited) document.refresh?.(value, source);
  document.refresh?.(value, persona);
  for (const effect of listHeldEffects(persona)) {
    if ('edits' in effect && effect.type === document.effectType) applyEdits(value, effect.edits);
  }
  return { value, isCorrupt: isCorrupt && !isInherited };
}

function loadFile<T extends { version: unknown }>(
  persona: SoulPersona,
  { name, validate, initial, hint }: Document<T>,
): { value: T; isCorrupt?: boolean } {
  const { path, lastGoodPath } = getDocumentPaths(persona, name);
  if (!existsSync(path)) return { value: initial(persona) };
  const { value, parsed, problems } = readDataFile(path, validate);
  if (value) return { value };

  const version = (parsed as Partial<T> | undefined)?.version;
  if (version !== undefined && version !== initial(persona).version) {
    throw new WorkforceError('unknown-version', `${path} has version ${JSON.stringify(version)} of its format`, {
      hint: 'Update agentworkforce.',
    });
  }
  const { message, line, column } = problems[0] ?? {};
  const fallback = readDataFile(lastGoodPath, validate).value;
  if (!fallback) {
    throw new WorkforceError('damaged-state', `${path} is corrupt (${message}), and so is its last good copy`, {
      hint: hint ?? 'Fix or remove the file.',
    });
  }
  persona.warn({
    severity: 'warning',
    message: `using the last good copy: ${message}`,
    file: path,
    line,
    column,
  });
  return { value: fallback, isCorrupt: true };
}
