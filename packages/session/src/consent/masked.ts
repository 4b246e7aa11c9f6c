import { findSettingSecrets, replaceMatches, SECRET_MASK } from '@agentworkforce/workload-router';
import type { Consent } from './consent.js';

/** Shell syntax stays visible, so that a persona cannot hide a command by giving it the format of a secret. */
const SHELL_WORD = /[^\s;|&`()<>]+/g;

/** A consent to show, with each literal secret in its grants masked. */
export function maskedConsent(consent: Consent): Consent {
  return { ...consent, grants: consent.grants.map(({ field, effect }) => ({ field, effect: maskCommand(effect) })) };
}

/** Masks the secrets in a text that describes a command, a URL or a variable. */
export function maskCommand(text: string): string {
  return replaceMatches(text, findSettingSecrets(text), (secret) => secret.replace(SHELL_WORD, SECRET_MASK));
}
