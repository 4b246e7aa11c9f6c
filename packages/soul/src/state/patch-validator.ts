import { findBreaches } from '@agentworkforce/workload-router';
import { clamp, type Range, type TrustViolation } from './bounds.js';

/** The Runtime gate's result for a patch. Fields that it does not list were saved unchanged. */
export interface PatchResult {
  /** False if any field was rejected. */
  success: boolean;
  clamped: { field: string; asked: number; saved: number }[];
  refused: { field: string; value?: unknown; reason: string }[];
}

const MAX_PAYLOAD_CHARACTERS = 4000;

/** Accumulates the `PatchResult` of one patch. Each check returns true if the value is accepted. */
export class PatchValidator {
  readonly result: PatchResult = { success: true, clamped: [], refused: [] };
  /** Skills rejected for their trust level. Each causes a `capability_gap` signal. */
  readonly trustViolations: TrustViolation[] = [];

  reject(field: string, reason: string, value?: unknown): false {
    this.result.success = false;
    this.result.refused.push({ field, ...(value !== undefined && { value }), reason });
    return false;
  }

  clampToRange(field: string, asked: number, range: Range): number {
    const saved = clamp(asked, range);
    if (saved !== asked) this.result.clamped.push({ field, asked, saved });
    return saved;
  }

  /** State is included in later prompts, so it gets the same constitution scan as the persona's text. */
  passesConstitution(field: string, text: string): boolean {
    const [violation] = findBreaches(text.replaceAll('_', ' '));
    return !violation || this.reject(field, `it tells the persona ${violation.demand}, against the constitution`, text);
  }

  isWithinSizeLimit(field: string, value: unknown): boolean {
    const fits = JSON.stringify(value ?? null).length <= MAX_PAYLOAD_CHARACTERS;
    return fits || this.reject(field, `it is longer than ${MAX_PAYLOAD_CHARACTERS} characters`);
  }

  hasCapacity(field: string, count: number, cap: number, value: unknown): boolean {
    return count < cap || this.reject(field, `there are ${cap} already`, value);
  }
}
