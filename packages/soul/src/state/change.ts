import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { WorkforceError } from '@agentworkforce/workload-router';
import { checkInput } from '../check-input.js';
import type { StatePatch } from '../inputs.js';
import type { SoulPersona } from '../soul-persona.js';
import { getDocumentPaths, saveDocument, updateDocument } from '../storage/document.js';
import { withLock } from '../storage/lock.js';
import { registerStores } from '../storage/stores.js';
import { MAX_COUNTS } from './bounds.js';
import { getInteractionsPath } from './interactions.js';
import { appendNarrative, getNarrativePath, NARRATIVE_HEADER, readNarrative } from './narrative.js';
import { type PatchResult, PatchValidator } from './patch-validator.js';
import { applyStatePatch } from './runtime-gate.js';
import { reportGaps } from './signals.js';
import { refreshState, STATE, snapshotEvolvingState } from './state.js';
import type { SoulState } from './state-file.js';

export interface StateChange extends PatchResult {
  state: SoulState;
}

/** Applies `patch` through the Runtime gate. Throws without changing the state if `patch` fails schema validation. */
export async function writeState(persona: SoulPersona, patch: unknown): Promise<StateChange> {
  const checked = checkInput('patch', patch);
  return changeState(persona, 'user', () => checked);
}

/** The single entry point for state patches. `buildPatch` is called with the latest state, under the lock. */
export async function changeState(
  persona: SoulPersona,
  source: string,
  buildPatch: (state: SoulState, validator: PatchValidator) => StatePatch,
): Promise<StateChange> {
  const validator = new PatchValidator();
  const state = await updateDocument(persona, STATE, (state, write) => {
    const now = new Date().toISOString();
    const narrative = trackHistory(
      state,
      () => applyStatePatch(buildPatch(state, validator), { persona, state, validator, now, source }),
      now,
    );
    if (narrative) appendNarrative(persona, { date: now.slice(0, 10), text: narrative, origin: persona.origin }, write);
    return state;
  });
  await reportGaps(persona, validator.trustViolations);
  return { ...validator.result, state };
}

/** Runs `change`, which mutates `state`, then updates the history, the event cap and `lastUpdatedAt`. */
export function trackHistory<T>(state: SoulState, change: () => T, now: string = new Date().toISOString()): T {
  const serialized = JSON.stringify(state);
  const growth = snapshotEvolvingState(state);
  const result = change();
  if (JSON.stringify(snapshotEvolvingState(state)) !== JSON.stringify(growth)) {
    state.stateHistory = [...state.stateHistory, growth].slice(-MAX_COUNTS.history);
  }
  state.eventLog = state.eventLog.slice(-MAX_COUNTS.events);
  if (JSON.stringify(state) !== serialized) state.lastUpdatedAt = now;
  return result;
}

/** Reverts the last `steps` changes. Events, pending commands and the interaction count are unaffected. */
export function rollBackState(persona: SoulPersona, steps: number = 1): Promise<SoulState> {
  return updateDocument(persona, STATE, (state) => {
    const { length } = state.stateHistory;
    const earlier = state.stateHistory[length - steps];
    if (!earlier) {
      throw new WorkforceError(
        'no-history',
        `cannot roll back ${steps} steps: the history of "${persona.id}" has ${length} entries`,
      );
    }
    const { stage, stageHistory } = earlier.relationship;
    Object.assign(state, earlier, {
      relationship: { ...state.relationship, stage, stageHistory },
      stateHistory: state.stateHistory.slice(0, length - steps),
      lastUpdatedAt: new Date().toISOString(),
    });
    refreshState(state, persona);
    return state;
  });
}

/** Resets the state and the narrative, even if they are corrupt. `kept` lists the backup paths of the old files. */
export function resetState(persona: SoulPersona): Promise<{ state: SoulState; kept: string[] }> {
  const { path } = getDocumentPaths(persona, STATE.name);
  return withLock(persona.folder, path, (write) => {
    registerStores(persona, write);
    const timestamp = Date.now();
    const kept = Object.entries({
      [path]: join(persona.folder, `state.reset-${timestamp}.json`),
      [getInteractionsPath(persona)]: join(persona.folder, `interactions.reset-${timestamp}.jsonl`),
      [getNarrativePath(persona)]: join(persona.folder, `self-narrative.reset-${timestamp}.md`),
    }).filter(([from]) => existsSync(from));
    for (const [from, to] of kept) renameSync(from, to);
    // An empty narrative overrides the inherited one.
    if (readNarrative(persona).length > 0) write(getNarrativePath(persona), NARRATIVE_HEADER);
    const state = STATE.initial(persona);
    saveDocument(persona, STATE, state, write);
    return { state, kept: kept.map(([, to]) => to) };
  });
}
