export * from './account.js';
export type * from './economy-fields.js';
export { formatUsd, survivalGaps, suspension } from './survival.js';
export * from './vitality.js';
