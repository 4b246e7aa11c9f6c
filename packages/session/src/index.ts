export { type Diagnostic, WorkforceError } from '@agentworkforce/workload-router';
export { type Selected, selectIn } from './agent-file.js';
export { type Consent, consentFor, obtainConsent, rememberConsent, revokeConsent } from './consent/consent.js';
export { digest } from './digest.js';
export { consult, launch, preflight, resume, run } from './launch.js';
export type * from './options.js';
export { personaVersion } from './persona-version.js';
export { type LaunchPlan, planLaunch } from './plan-launch.js';
