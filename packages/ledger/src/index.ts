export * from './accounts.js';
export * from './costs.js';
export * from './ledger.js';
export * from './summary.js';
