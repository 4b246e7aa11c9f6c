import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { recordEffect } from '../journal/journal.js';
import { collapseWhitespace } from '../prompt/lines.js';
import type { SoulPersona } from '../soul-persona.js';
import { parseLine, readLines } from '../storage/json-lines.js';
import type { WriteFile } from '../storage/lock.js';
import type { Origin } from '../storage/origin.js';
import { findInheritedFile } from '../storage/stores.js';

export const NARRATIVE_HEADER = '<!-- self-narrative, version 1 -->\n';
const FILE_NAME = 'self-narrative.md';
const ORIGIN_COMMENT = /^<!-- origin (.*) -->$/;

export interface NarrativeEntry {
  date: string;
  text: string;
  origin?: Origin;
}

export function getNarrativePath(persona: SoulPersona): string {
  return join(persona.folder, FILE_NAME);
}

/** The caller holds the state's lock. The first entry in a store follows a copy of the inherited narrative. */
export function appendNarrative(persona: SoulPersona, entry: NarrativeEntry, write: WriteFile): void {
  if (recordEffect(persona, { type: 'narrative', entry })) return;
  write(getNarrativePath(persona), (readNarrativeText(persona) ?? NARRATIVE_HEADER) + formatEntry(entry));
}

export function hasNarrativeEntry(persona: SoulPersona, entry: NarrativeEntry): boolean {
  return readNarrativeText(persona)?.includes(formatEntry(entry)) ?? false;
}

/** The caller holds the state's lock. An entry that the user has edited stays. */
export function removeNarrativeEntry(persona: SoulPersona, entry: NarrativeEntry, write: WriteFile): void {
  const text = readNarrativeText(persona) ?? '';
  if (text.includes(formatEntry(entry))) write(getNarrativePath(persona), text.replace(formatEntry(entry), ''));
}

/** Oldest first. */
export function readNarrative(persona: SoulPersona): NarrativeEntry[] {
  const entries: NarrativeEntry[] = [];
  for (const line of readLines(findInheritedFile(persona, FILE_NAME))) {
    const last = entries.at(-1);
    const origin = ORIGIN_COMMENT.exec(line)?.[1];
    if (line.startsWith('### ')) entries.push({ date: line.slice(4).trim(), text: '' });
    else if (last && origin) last.origin = parseLine<Origin>(origin);
    else if (last) last.text = `${last.text} ${line}`.trim();
  }
  return entries;
}

/** The narrative's Markdown without its origin comments, or `undefined` if there is none. */
export function exportNarrative(persona: SoulPersona): string | undefined {
  return readNarrativeText(persona)
    ?.split('\n')
    .filter((line) => !ORIGIN_COMMENT.test(line))
    .join('\n');
}

function readNarrativeText(persona: SoulPersona): string | undefined {
  const path = findInheritedFile(persona, FILE_NAME);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** The text is escaped so that it cannot be read as a heading or as an origin. */
function formatEntry({ date, text, origin }: NarrativeEntry): string {
  const comment = origin ? `<!-- origin ${JSON.stringify(origin)} -->\n` : '';
  return `\n### ${date}\n${comment}\n${collapseWhitespace(text).replace(/^(#|<!--)/, '\\$1')}\n`;
}
