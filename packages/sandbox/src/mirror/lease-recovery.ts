import { dirname, join } from 'node:path';
import { readDirectoryIfExists } from '../disk/paths.js';
import { readStored, skipNewerFormat } from '../disk/stored.js';
import type { RuleSet } from '../rules/rules.js';
import type { SessionRecord } from '../sandbox-types.js';
import { readRecord } from '../sessions/record-file.js';

/** Replaces rules that are lost: every changed file becomes a conflict copy, and commits go to a fallback branch. */
export const READ_ONLY_RULES: RuleSet = {
  harnessConfig: [],
  hidden: [],
  readonly: ['*'],
  writable: [],
  projectHidden: [],
  projectReadonly: [],
  caseless: false,
};

export const RULES_FILE = 'rules.json';

/** Rebuilds a corrupt `claim.json` from the record of the session that uses `mirror`, and the slot's copy of its rules. */
export function rebuildLease(
  slotDirectory: string,
  mirror: string,
): { record: SessionRecord; rules: RuleSet } | undefined {
  const home = dirname(dirname(dirname(slotDirectory)));
  const [record] = readDirectoryIfExists(join(home, 'sessions'))
    .flatMap((id) => skipNewerFormat(() => readRecord(home, id)) ?? [])
    .filter((candidate) => candidate.mirror === mirror && (candidate.state === 'running' || candidate.state === 'held'))
    .sort((a, b) => b.startedAt.localeCompare(a.startedAt));
  return record && { record, rules: readStored<RuleSet>(join(slotDirectory, RULES_FILE)) ?? READ_ONLY_RULES };
}
