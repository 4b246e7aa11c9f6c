export {
  builtInCatalog,
  type Catalog,
  catalogProblems,
  dataFilesIn,
  type Layer,
  layerFolders,
  loadCatalog,
  type Place,
  pathBases,
  toLayer,
} from './catalog/catalog.js';
export { chainOf, type Link, personaIds } from './catalog/chain.js';
export { type Config, readConfig } from './catalog/config.js';
export { editConfig } from './catalog/edit-config.js';
export { type Entry, type PersonaSource, personaValidator, readEntry, toEntry } from './catalog/entry.js';
export { expandPath, findLocations, isInside, type Locations, realPath } from './catalog/locations.js';
export * from './catalog/loose-file.js';
export { type MergedPersona, mergeOverlays } from './catalog/merge.js';
export { type Overlay, SIDECAR_KINDS, UNUSED_REASON } from './catalog/overlay.js';
export * from './credentials.js';
export * from './economy/index.js';
export * from './errors.js';
export * from './explain.js';
export { personaSchema } from './generated/persona-schema.js';
export type * from './persona.js';
export type * from './persona-file.js';
export * from './presets/index.js';
export {
  isDataFileName,
  locate,
  MAX_FILE_BYTES,
  parseDataFile,
  readDataFile,
  readTextFile,
} from './reading/data-file.js';
export * from './reading/json-lines.js';
export { fieldName } from './reading/schema-problems.js';
export type { FieldPath } from './reading/syntax.js';
export * from './render-inputs.js';
export { distinct, type Resolution, type RoutingOptions, resolveAll, resolveSelector } from './resolve.js';
export type * from './routing/profile-file.js';
export { isBuiltInModel, type Profile, profileFiles, profileName } from './routing/profiles.js';
export { contentHash } from './skills/content-hash.js';
export * from './skills/git-url.js';
export {
  HARNESS_SKILL_TARGETS,
  type MaterializeOptions,
  materializeSkills,
  materializeSkillsFor,
  type SkillInstall,
  type SkillMaterializationPlan,
  shellLine,
} from './skills/install-plan.js';
export * from './skills/lock.js';
export type * from './skills/lock-file.js';
export * from './skills/source.js';
export type * from './social-fields.js';
export * from './soul/index.js';
export { didYouMean } from './suggest.js';
export * from './tool-rules.js';
export * from './use-persona.js';
export * from './validate.js';
export * from './value-at.js';
export * from './vocabulary.js';
