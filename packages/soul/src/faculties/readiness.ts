import {
  type Env,
  type Faculty,
  type FacultyName,
  facultyOf,
  fileOf,
  type MergedPersona,
  VOICE_TUNING,
} from '@agentworkforce/workload-router';
import type { SoulPersona } from '../soul-persona.js';
import { checkTrustLevel, type TrustViolation } from '../state/bounds.js';
import { createService, FacultyConfigError, type Service } from './service.js';

/** The payload of a `capability_gap` signal about a faculty. */
export interface FacultySignal {
  faculty: FacultyName;
  reason: 'not_configured' | 'key_refused' | 'unavailable';
  missing?: string;
}

/** Whether a faculty is configured, determined without a network request. Contains no API key. */
export interface FacultyReadiness {
  name: FacultyName;
  /** The service's name and base URL. */
  service?: string;
  /** Why the faculty is unusable. */
  fault?: string;
  signal?: FacultySignal | TrustViolation;
  /** Settings that have no effect. */
  idle: string[];
}

export function checkFacultyReadiness(persona: SoulPersona, env: Env): FacultyReadiness[] {
  return (persona.faculties ?? []).map((faculty) => {
    const { name } = faculty;
    const trustViolation = checkFacultyTrust(faculty, persona);
    if (trustViolation) {
      const fault = `${name} is left out: it is ${trustViolation.actual}, and evolution.skill.minTrustLevel is ${trustViolation.required}`;
      return { name, fault, signal: trustViolation, idle: [] };
    }
    try {
      const service = getFacultyService(persona, name, env);
      const isUntuned = name === 'voice' && service?.faculty.provider !== 'elevenlabs';
      const idle = isUntuned ? VOICE_TUNING.filter((setting) => faculty[setting] !== undefined) : [];
      return { name, service: service && `${service.title} at ${service.baseUrl}`, idle };
    } catch (error) {
      if (!(error instanceof FacultyConfigError)) throw error;
      return { name, fault: error.message, signal: getFailureSignal(name, error), idle: [] };
    }
  });
}

/** Returns the service of the faculty `name`. Throws `FacultyConfigError` if the faculty is misconfigured. */
export function getFacultyService(persona: SoulPersona, name: FacultyName, env: Env): Service | undefined {
  const faculty = findTrustedFaculty(persona, name);
  if (!faculty) return undefined;
  if (name === 'reminder' && !persona.rhythm?.heartbeat?.enabled) {
    throw new FacultyConfigError('reminder needs a heartbeat to deliver it: set rhythm.heartbeat.enabled to true');
  }
  const image = name === 'selfie' && persona.soul?.aesthetic?.referenceImage;
  if (image && !fileOf(image) && !/^https?:\/\//.test(image)) {
    throw new FacultyConfigError('selfie needs soul.aesthetic.referenceImage to be a URL, or file: and a path');
  }
  return createService(faculty, env);
}

export function findTrustedFaculty(persona: SoulPersona, name: FacultyName): Faculty | undefined {
  const faculty = facultyOf(persona, name);
  return faculty && !checkFacultyTrust(faculty, persona) ? faculty : undefined;
}

/** Returns the signal for an error that only the host can fix. */
export function getFailureSignal(faculty: FacultyName, error: unknown): FacultySignal | undefined {
  if (error instanceof FacultyConfigError) return { faculty, reason: 'not_configured', missing: error.missing };
  const { status } = error as { status?: number };
  return status === 401 || status === 403 ? { faculty, reason: 'key_refused' } : undefined;
}

/** Returns the skills and faculties that meet `minTrustLevel`, and a violation for each of the others. */
export function filterTrustedAbilities(
  persona: MergedPersona,
): Required<Pick<MergedPersona, 'skills' | 'faculties'>> & { distrusted: TrustViolation[] } {
  const distrusted: TrustViolation[] = [];
  const isTrusted = (gap: TrustViolation | undefined): boolean => {
    if (gap) distrusted.push(gap);
    return !gap;
  };
  return {
    skills: persona.skills.filter(({ id, trust }) => isTrusted(checkTrustLevel(id, trust, persona))),
    faculties: (persona.faculties ?? []).filter((faculty) => isTrusted(checkFacultyTrust(faculty, persona))),
    distrusted,
  };
}

function checkFacultyTrust({ name, trust = 'verified' }: Faculty, persona: MergedPersona): TrustViolation | undefined {
  return checkTrustLevel(name, trust, persona);
}
