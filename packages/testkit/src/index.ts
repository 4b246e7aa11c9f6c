export * from './fake-harness.js';
export * from './loaded-code.js';
export * from './machine.js';
export * from './scratch.js';
