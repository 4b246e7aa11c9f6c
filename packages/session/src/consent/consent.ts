import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Locations,
  lockPathFor,
  mergeOverlays,
  type RemoteSkill,
  type Resolution,
  remoteSkills,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { digest } from '../digest.js';
import { type Grant, grantsBeyond } from './grants.js';
import { maskedConsent } from './masked.js';
import { listMemoryGrants } from './memory-grants.js';

/** What a project's persona asks the user to agree to. */
export interface Consent {
  /** Present when it is about the configuration that `projectConfig` loads, and so holds for every persona. */
  kind?: 'projectConfig';
  personaId: string;
  /** The path that names it, when it was launched as a file. */
  selector?: string;
  projectRoot: string;
  /** The project's files behind the persona. */
  files: string[];
  grants: { field: string; effect: string }[];
  /** Changes whenever what the persona would run or loosen does. */
  hash: string;
  /** Whether the user has agreed to this very hash. */
  given: boolean;
}

/** Undefined when the project's files set only harmless things. */
export function consentFor(
  { chain, merged }: Resolution,
  locations: Locations,
  skills: RemoteSkill[] = remoteSkills({ chain }, locations),
): Consent | undefined {
  const { projectRoot } = locations;
  const files = chain.filter((link) => link.source === 'cwd').map((link) => link.path);
  if (files.length === 0) return undefined;
  const trusted = mergeOverlays(chain.filter((link) => link.source !== 'cwd').map((link) => link.overlay));
  const grants = grantsBeyond(
    merged,
    trusted,
    projectRoot,
    skills.filter((skill) => skill.lockPath !== lockPathFor(locations, 'user')),
  );
  grants.push(...listMemoryGrants(merged));
  return createConsent({ personaId: merged.id, files }, grants, locations);
}

/** Undefined when there is nothing to grant. */
export function createConsent(
  { files, ...owner }: Pick<Consent, 'kind' | 'personaId' | 'files'>,
  grants: Grant[],
  { home, projectRoot }: Locations,
): Consent | undefined {
  if (grants.length === 0) return undefined;
  const subject = { ...owner, projectRoot };
  const hash = digest(grants);
  return maskedConsent({
    ...subject,
    files,
    grants,
    hash,
    given: existsSync(join(consentFolder(home, subject), `${hash}.json`)),
  });
}

/** One file for each hash, so that going back to a branch does not ask again and two writers never meet. */
export function rememberConsent(home: string, consent: Consent): void {
  const { personaId, projectRoot, hash } = consent;
  mkdirSync(consentFolder(home, consent), { recursive: true, mode: 0o700 });
  const record = { version: 1, personaId, projectRoot, givenAt: new Date().toISOString() };
  writeFileSync(join(consentFolder(home, consent), `${hash}.json`), `${JSON.stringify(record)}\n`);
}

export function forgetConsent(home: string, consent: Consent): void {
  rmSync(join(consentFolder(home, consent), `${consent.hash}.json`), { force: true });
}

export function revokeConsent(home: string, subject: Pick<Consent, 'kind' | 'personaId' | 'projectRoot'>): void {
  rmSync(consentFolder(home, subject), { recursive: true, force: true });
}

/** Resolves once the user has agreed, or when there is nothing to agree to. */
export async function obtainConsent(
  consent: Consent | undefined,
  trust: boolean | ((consent: Consent) => Promise<boolean>) | undefined,
  home: string,
): Promise<void> {
  if (!consent || consent.given || trust === true) return;
  if (!trust) throw consentError(consent);
  if (!(await trust(consent))) throw new WorkforceError('consent-refused', `"${consent.personaId}" was not started`);
  rememberConsent(home, consent);
}

function consentError({ kind, personaId, selector, files, grants }: Consent): WorkforceError {
  const lines = grants.map(({ field, effect }) => `\n  ${field}: ${effect}`).join('');
  return new WorkforceError(
    'consent-needed',
    kind
      ? `"${personaId}" loads this project's agent configuration, which needs your consent:${lines}`
      : `"${personaId}" comes from ${selector ? 'a file' : 'this project'} (${files.at(-1)}) and needs your consent:${lines}`,
    {
      hint: `Agree with "agentworkforce trust ${selector ?? personaId}", or pass --trust for one launch.`,
    },
  );
}

function consentFolder(
  home: string,
  { kind, personaId, projectRoot }: Pick<Consent, 'kind' | 'personaId' | 'projectRoot'>,
): string {
  // No persona's id has a dot.
  return join(home, 'trust', `${kind ? `${kind}.all` : personaId}-${digest(projectRoot).slice(0, 32)}`);
}
