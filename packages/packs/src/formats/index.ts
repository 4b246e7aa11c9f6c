// What the SDK offers of other products' formats. Each command imports the one file that it needs.
export type { Format, Note } from './draft.js';
export * from './export.js';
export * from './import.js';
export * from './persona-state.js';
export * from './publish-skill.js';
export { PersonaRegistry } from './registry.js';
