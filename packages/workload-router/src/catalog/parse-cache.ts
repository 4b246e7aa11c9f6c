// YAML takes ten times as long to parse as JSON, which shows once a catalog has hundreds of files.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isYamlName, type ParsedTexts } from '../reading/data-file.js';

const VERSION = 1;
/** With fewer YAML files, the cache would save less than it costs. */
const MIN_FILES = 50;
/** JSON has no infinity and no NaN, and would spell out every use of an anchor. */
const UNFIT_FOR_JSON = /\.(inf|nan)\b|\s&\w/i;

export interface ParseCache {
  /** Looked up by a file's whole text, so it is never stale. Reading adds what was missing. */
  texts: ParsedTexts;
  /** Stores the values of these texts and no others, if any is new. */
  keep(inUse: string[]): void;
}

/** A cache that cannot be read or written only costs time. */
export function openParseCache(home: string, files: string[]): ParseCache | undefined {
  if (files.filter(isYamlName).length < MIN_FILES) return undefined;
  const path = join(home, 'cache', 'parsed-yaml.json');
  const texts = read(path);
  const stored = new Set(texts.keys());
  return {
    texts,
    keep(inUse) {
      const kept = inUse.filter((text) => stored.has(text) || (texts.has(text) && !UNFIT_FOR_JSON.test(text)));
      if (kept.every((text) => stored.has(text))) return;
      const draft = `${path}.${process.pid}`;
      try {
        mkdirSync(dirname(path), { recursive: true });
        const entries = kept.map((text) => [text, texts.get(text)]);
        writeFileSync(draft, JSON.stringify({ version: VERSION, entries }), { mode: 0o600 });
        renameSync(draft, path);
      } catch {}
    },
  };
}

function read(path: string): ParsedTexts {
  try {
    const { version, entries } = JSON.parse(readFileSync(path, 'utf8'));
    return new Map(version === VERSION ? entries : []);
  } catch {
    return new Map();
  }
}
