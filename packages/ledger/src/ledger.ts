import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import {
  appendLines,
  type Harness,
  type PersonaSource,
  type PersonaTier,
  parseLine,
} from '@agentworkforce/workload-router';
import type { ModelCost } from './costs.js';

const CHUNK_BYTES = 2 ** 16;
/** Far above any valid record's length. A longer line is corrupt and is not buffered. */
const MAX_LINE_LENGTH = 2 ** 20;

/** One ledger line. Never contains a prompt, input or answer. */
export interface LaunchRecord {
  sessionId: string;
  startedAt: string;
  durationMs: number;
  project: string;
  harness: Harness;
  /** The requested model, which may be an alias. */
  model: string;
  status: string;
  /** Empty if the harness reported no usage. */
  spent: ModelCost[];
  tags: LaunchTags;
}

export interface LaunchTags {
  agentworkforce: '1';
  persona: string;
  personaTier: PersonaTier;
  personaVersion: string;
  personaSource: PersonaSource;
}

export function getLedgerPath(home: string): string {
  return join(home, 'ledger', 'launches.jsonl');
}

export function recordLaunch(home: string, record: LaunchRecord): void {
  appendLines(getLedgerPath(home), [record]);
}

/** Streams the ledger in chunks, calls `onRecord` for each launch, and returns the number of corrupt lines. */
export function readLaunches(home: string, onRecord: (record: LaunchRecord) => void): number {
  if (!existsSync(getLedgerPath(home))) return 0;
  const file = openSync(getLedgerPath(home), 'r');
  const [chunk, decoder] = [Buffer.allocUnsafe(CHUNK_BYTES), new StringDecoder()];
  let corruptLineCount = 0;
  try {
    for (let rest = '', size = -1; size !== 0; ) {
      size = readSync(file, chunk);
      const lines = (rest + decoder.write(chunk.subarray(0, size))).split('\n');
      rest = size > 0 ? (lines.pop() ?? '') : '';
      if (rest.length > MAX_LINE_LENGTH) rest = '?';
      for (const line of lines) {
        // Trimming also drops a byte order mark.
        const text = line.trim();
        if (!text) continue;
        const record = parseLine<LaunchRecord>(text);
        if (isLaunchRecord(record)) onRecord(record);
        else corruptLineCount++;
      }
    }
  } finally {
    closeSync(file);
  }
  return corruptLineCount;
}

function isLaunchRecord(record: LaunchRecord | undefined): record is LaunchRecord {
  return (
    typeof record?.startedAt === 'string' &&
    typeof record.model === 'string' &&
    typeof record.tags?.persona === 'string' &&
    typeof record.tags.personaTier === 'string' &&
    Number.isFinite(record.durationMs) &&
    Array.isArray(record.spent) &&
    record.spent.every(isModelCost)
  );
}

function isModelCost(part: ModelCost | null): boolean {
  return (
    typeof part?.model === 'string' &&
    [part.inputTokens, part.outputTokens, part.cacheReadTokens, part.cacheWriteTokens].every(Number.isFinite) &&
    (part.costUsd === null || Number.isFinite(part.costUsd))
  );
}
