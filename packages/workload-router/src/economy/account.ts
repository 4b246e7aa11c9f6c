import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Link } from '../catalog/chain.js';
import type { Locations } from '../catalog/locations.js';
import { parseLine, readLines } from '../reading/json-lines.js';
import type { Economy } from './economy-fields.js';

const ENTRY_TYPES = ['deposit', 'income', 'withdrawal', 'cost'] as const;

/** One line of a persona's account. */
export interface AccountEntry {
  type: (typeof ENTRY_TYPES)[number];
  at: string;
  /** Never negative. null for a launch whose harness told nothing of what it used. */
  usd: number | null;
  note?: string;
  /** The rest is for a launch's cost. */
  estimated?: boolean;
  durationMs?: number;
  sessionId?: string;
  model?: string;
}

export interface Account {
  /** Oldest first. */
  entries: AccountEntry[];
  damagedLines: number;
}

export function keepsAccount(economy: Economy | undefined): boolean {
  return economy?.enabled ?? economy?.survivalPolicy ?? false;
}

export function hasSurvivalPolicy(economy: Economy | undefined): boolean {
  return keepsAccount(economy) && economy?.survivalPolicy === true;
}

/** An economy that a file of the user's turns on has one account in every project. Any other is its project's. */
export function accountPath(id: string, chain: Link[], { home, projectRoot }: Locations): string {
  const isUsers = chain.some(({ source, overlay }) => source !== 'cwd' && keepsAccount(overlay.economy));
  const scope = isUsers ? 'user' : `project-${createHash('sha256').update(projectRoot).digest('hex').slice(0, 32)}`;
  return join(home, 'ledger', 'accounts', scope, `${id}.jsonl`);
}

export function readAccount(path: string): Account {
  const lines = readLines(path);
  const entries = lines.map((line) => parseLine<AccountEntry>(line)).filter(isEntry);
  return { entries, damagedLines: lines.length - entries.length };
}

function isEntry(entry: AccountEntry | undefined): entry is AccountEntry {
  if (!entry || !ENTRY_TYPES.includes(entry.type) || typeof entry.at !== 'string') return false;
  const isAmount = entry.usd === null ? entry.type === 'cost' : Number.isFinite(entry.usd) && entry.usd >= 0;
  return isAmount && !Number.isNaN(Date.parse(entry.at));
}
