export { HARNESS_CONFIG_PATTERNS } from './adapters.js';
export { buildPlan } from './build-plan.js';
export { detectHarness, detectHarnesses, type HarnessAvailability, installedHarnesses } from './detect.js';
export { MissingPersonaInputError, namesCredential, renderPersonaInputs, resolvePersonaInputs } from './inputs.js';
export type * from './outcome.js';
export { type RuleFault, ruleFault } from './permissions/rule-faults.js';
export type * from './plan.js';
export { MissingEnvRefError, makeEnvRefResolver, resolveStringMap } from './references.js';
export { type RunOptions, runHarness } from './run/run-harness.js';
