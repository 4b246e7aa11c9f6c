import type { PersonaTier } from '@agentworkforce/workload-router';

export const TIERS_BY_COST: readonly PersonaTier[] = ['minimum', 'best-value', 'best'];
