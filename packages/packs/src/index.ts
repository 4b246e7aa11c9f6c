export { checkPack, type PackCheck } from './authoring/check-pack.js';
export { type ContributeOptions, type Contribution, contributeEdits } from './authoring/contribute.js';
export { initPack } from './authoring/init-pack.js';
export { type PublishOptions, publishPack } from './authoring/publish.js';
export { type SearchResults, searchPersonasAndPacks } from './authoring/search.js';
export { renderStarter, writeStarter } from './authoring/starter.js';
export { applyChanges } from './files/tree.js';
export * from './formats/index.js';
export { type InstallOptions, type InstallResult, installPack } from './installed/install.js';
export type { Loosening } from './installed/loosenings.js';
export type { FileUpdate } from './installed/plan-update.js';
export { type UninstallResult, uninstallPack } from './installed/uninstall.js';
export { type PackUpdate, type UpdateOptions, type UpdateResult, updatePacks } from './installed/update.js';
export { type FetchedSkill, type FetchOptions, fetchSkills, lockSkills } from './skills/fetch-skills.js';
export {
  listSkills,
  pruneSkills,
  type SkillStatus,
  type SkillUpdateOptions,
  type SkillUpdateResult,
  updateSkills,
} from './skills/skill-commands.js';
