export { type DataFile, parseDataFile, readDataFile } from '../reading/data-file.js';
export { fieldName, schemaProblems, type Validator } from '../reading/schema-problems.js';
export { type Breach, findBreaches } from './constitution-scan.js';
export type * from './drift-fields.js';
export type * from './evolution-fields.js';
export * from './fields.js';
export { allowedDrift } from './inherited-bounds.js';
export type * from './rhythm-fields.js';
export type * from './soul-fields.js';
