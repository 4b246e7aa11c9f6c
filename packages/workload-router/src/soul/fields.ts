import type { FieldPath } from '../reading/syntax.js';
import type { TrustLevel } from './evolution-fields.js';
import type { SoulFields } from './soul-fields.js';

export const SOUL_FIELDS = ['soul', 'body', 'evolution', 'rhythm', 'memory', 'drift', 'faculties'] as const;

/** Lowest first. */
export const TRUST_LEVELS: readonly TrustLevel[] = ['unverified', 'community', 'verified'];

export const HEARTBEAT_SOURCES: readonly string[] = ['workspace-digest', 'upgrade-notify', 'reminder', 'task-reminder'];

/** Whether any of these fields has an effect. */
export function hasSoul(persona: SoulFields): boolean {
  return SOUL_FIELDS.some((field) => (field === 'drift' ? persona.drift?.enabled : persona[field]));
}

/** The path in a text of the form `file:<path>`. */
export function fileOf(text: string): string | undefined {
  return text.startsWith('file:') ? text.slice('file:'.length) : undefined;
}

/** A copy of the persona with each path in these fields passed through `change`. */
export function mapSoulFiles<T extends Pick<SoulFields, 'soul' | 'drift'>>(
  persona: T,
  change: (path: string, field: FieldPath) => string,
): T {
  if (!persona.soul && !persona.drift) return persona;
  const { soul, drift } = structuredClone({ soul: persona.soul, drift: persona.drift });
  const mapped = (text: string, ...field: FieldPath): string => {
    const path = fileOf(text);
    return path === undefined ? text : `file:${change(path, ['soul', ...field])}`;
  };
  if (soul?.character?.behaviorGuide) {
    soul.character.behaviorGuide = mapped(soul.character.behaviorGuide, 'character', 'behaviorGuide');
  }
  if (soul?.aesthetic?.referenceImage) {
    soul.aesthetic.referenceImage = mapped(soul.aesthetic.referenceImage, 'aesthetic', 'referenceImage');
  }
  if (soul?.identity?.constitutionAddendum) {
    const written = soul.identity.constitutionAddendum;
    const field = ['identity', 'constitutionAddendum'];
    soul.identity.constitutionAddendum =
      typeof written === 'string'
        ? mapped(written, ...field)
        : written.map((text, index) => mapped(text, ...field, index));
  }
  if (drift?.personaPath) drift.personaPath = change(drift.personaPath, ['drift', 'personaPath']);
  return { ...persona, ...(soul && { soul }), ...(drift && { drift }) };
}

/** The files that these fields name. */
export function soulFiles(persona: Pick<SoulFields, 'soul' | 'drift'>): { path: string; field: FieldPath }[] {
  const files: { path: string; field: FieldPath }[] = [];
  mapSoulFiles(persona, (path, field) => {
    files.push({ path, field });
    return path;
  });
  return files;
}

/** Whether an `allowFrom` entry covers a sender, or a narrower entry. */
export function coversSender(entry: string, sender: string): boolean {
  return entry.endsWith('*') ? sender.startsWith(entry.slice(0, -1)) : entry === sender;
}

/** The regular expression of a drift rule. It throws a SyntaxError for one that is not valid. */
export function driftPattern(rule: string): RegExp {
  const source = rule.replace(/^\(\?i\)/, '');
  // Unicode mode refuses everyday escapes such as `\-`, so only a pattern that needs it gets it.
  const needsUnicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source);
  return new RegExp(source, `m${source === rule ? '' : 'i'}${needsUnicode ? 'u' : ''}`);
}
