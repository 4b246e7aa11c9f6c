import { join } from 'node:path';
import type { SoulPersona } from '../soul-persona.js';
import { appendLines, parseLine, readLines } from '../storage/json-lines.js';
import type { SoulState } from './state-file.js';

/** Records a launch by appending one line, which needs no lock and no rewrite of the state. */
export function countInteraction(persona: SoulPersona): void {
  appendLines(getInteractionsPath(persona), [{ timestamp: new Date().toISOString() }]);
}

/** Adds the launches recorded after `relationship.lastInteraction`. */
export function addInteractions({ relationship }: SoulState, persona: SoulPersona): void {
  const lines = readLines(getInteractionsPath(persona));
  const { lastInteraction } = relationship;
  const lastCountedIndex = lastInteraction ? lines.findLastIndex((line) => line.includes(lastInteraction)) : -1;
  for (const line of lines.slice(lastCountedIndex + 1)) {
    const { timestamp } = parseLine<{ timestamp?: unknown }>(line) ?? {};
    if (typeof timestamp !== 'string') continue;
    relationship.interactionCount++;
    relationship.firstInteraction ??= timestamp;
    relationship.lastInteraction = timestamp;
  }
}

export function getInteractionsPath(persona: SoulPersona): string {
  return join(persona.folder, 'interactions.jsonl');
}
