import { createHash } from 'node:crypto';
import {
  type Diagnostic,
  facultyOf,
  fileOf,
  type Locations,
  type MergedPersona,
  type Resolution,
  readTextFile,
} from '@agentworkforce/workload-router';
import type { Journal } from './journal/journal.js';
import type { Origin } from './storage/origin.js';
import { locateStores, type SoulStores } from './storage/stores.js';

/** A persona, and the stores of its state and memories in the current repository. */
export interface SoulPersona extends MergedPersona, SoulStores {
  userHome: string;
  /** Recorded with each entry that is written. */
  origin: Origin;
  /** Present while the agent's tools write. */
  journal?: Journal;
  /** Called for each recoverable problem, such as a corrupt file. */
  warn(diagnostic: Diagnostic): void;
}

export function soulPersona(
  { merged, chain }: Pick<Resolution, 'merged' | 'chain'>,
  locations: Locations,
  warn: SoulPersona['warn'] = () => {},
): SoulPersona {
  const isProjectPersona = chain.some((link) => link.source === 'cwd');
  const stores = locateStores(merged.id, merged.memory?.scope ?? 'repository', isProjectPersona, locations);
  const origin: Origin = { repository: stores.repository.path, author: 'user' };
  return { ...merged, ...stores, userHome: locations.userHome, origin, warn };
}

export function hasState({ soul, evolution, body }: MergedPersona): boolean {
  return Boolean(soul ?? evolution ?? body?.interface);
}

export function hasMemory(persona: MergedPersona): boolean {
  return Boolean(persona.soul ?? persona.memory ?? facultyOf(persona, 'memory'));
}

export function isEvolutionEnabled({ evolution }: MergedPersona): boolean {
  return evolution?.instance?.enabled === true;
}

/** Returns a field's Markdown, inline or from its `file:` path, with normalized line endings. */
export function readMarkdownField(field: string = ''): string {
  const path = fileOf(field);
  return (path === undefined ? field : readTextFile(path)).replace(/\r\n?/g, '\n').trim();
}

export function computeSha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
