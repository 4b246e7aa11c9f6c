export * from './cycle-order.js';
export type * from './preset-fields.js';
export {
  argumentSets,
  argumentValuesFor,
  DEFAULT_PRESET,
  effectiveArguments,
  nextPreset,
  presetsOf,
  scopeText,
} from './presets.js';
