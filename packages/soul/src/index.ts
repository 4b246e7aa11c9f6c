export { checkReply, type DriftFinding } from './drift/check-reply.js';
export {
  buildDriftReport,
  type ConversationReport,
  type DriftObservation,
  getDriftLogPaths,
  readObservations,
} from './drift/drift-log.js';
export { createMatcherFactory } from './drift/patterns.js';
export { type DriftTracker, trackDrift } from './drift/tracker.js';
export { listMedia } from './faculties/media.js';
export {
  checkFacultyReadiness,
  type FacultyReadiness,
  type FacultySignal,
  filterTrustedAbilities,
} from './faculties/readiness.js';
export { listKeyVariables } from './faculties/service.js';
export * from './fork.js';
export * from './guide.js';
export type { InfluenceMessage, StatePatch } from './inputs.js';
export { describeRecords, type PersonaChange, readChanges } from './journal/changes.js';
export { type JournalPaths, openJournal } from './journal/journal.js';
export { forgetMemory, storeMemory, supersedeMemory } from './memory/edit.js';
export { getMemoryPath, type MemoryEntry, readAllMemories, readMemories } from './memory/memories.js';
export { rebuildMemoryIndexes } from './memory/memory-index.js';
export * from './memory/memory-store.js';
export { rankMemories, searchMemories } from './memory/search.js';
export { describeCharacter } from './prompt/character.js';
export { compilePrompt, type PromptOptions, type SoulPrompt } from './prompt/compile.js';
export { buildConstitution, CONSTITUTION, checkLineage, computeConstitutionHash } from './prompt/constitution.js';
export { parseTime, toLocalTime } from './rhythm/clock.js';
export * from './rhythm/heartbeat-rules.js';
export * from './rhythm/reminders.js';
export {
  hasMemory,
  hasState,
  isEvolutionEnabled,
  readMarkdownField,
  type SoulPersona,
  soulPersona,
} from './soul-persona.js';
export { checkTrustLevel, getTraitName, type TrustViolation } from './state/bounds.js';
export { resetState, rollBackState, type StateChange, writeState } from './state/change.js';
export * from './state/influence.js';
export { countInteraction } from './state/interactions.js';
export { exportNarrative, readNarrative } from './state/narrative.js';
export type { PatchResult } from './state/patch-validator.js';
export * from './state/promote.js';
export * from './state/signals.js';
export { readState, STATE, type StateSummary, summarizeState } from './state/state.js';
export type * from './state/state-file.js';
export { readDocument, updateDocument } from './storage/document.js';
export { withLock } from './storage/lock.js';
export { type Origin, omitOrigins } from './storage/origin.js';
export type * from './storage/records.js';
export {
  findInheritedFile,
  isolateScope,
  listStoreViews,
  registerStores,
  registerUsedStores,
  selectScope,
} from './storage/stores.js';
export { EXTERNAL_EFFECT_TOOLS, listToolNames, type ToolName } from './tool-names.js';
export * from './tools.js';
