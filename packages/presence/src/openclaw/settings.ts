import type { Note } from '@agentworkforce/packs';
import { filterTrustedAbilities, getSkipReason, type SoulPersona } from '@agentworkforce/soul';
import { type FieldPath, facultyEnv, keyVariable } from '@agentworkforce/workload-router';
import type { Json5Text } from './json5-text.js';

/** A value in `openclaw.json` that is derived from the persona. */
export interface ConfigSetting {
  field: FieldPath;
  value: string | boolean;
}

/** A setting that the last switch wrote, with the data to revert it. */
export interface AppliedSetting extends ConfigSetting {
  /** Source text of the user's original value. */
  before?: string;
  /** Number of ancestor objects that existed before the setting was written. */
  floor: number;
}

const HOURS = Array.from({ length: 24 }, (_, hour) => hour);

/** OpenClaw supports an interval and one range of active hours, and fails to start on an unknown key. */
export function buildHeartbeatSettings({ rhythm }: SoulPersona, parentPath: FieldPath, notes: Note[]): ConfigSetting[] {
  const { heartbeat = {} } = rhythm ?? {};
  const isActiveHour = (hour: number): boolean =>
    !getSkipReason({ heartbeat, timezone: 'UTC' }, [], new Date(hour * 3_600_000));
  const createIntervalSetting = (value: string): ConfigSetting => ({ field: [...parentPath, 'every'], value });
  if (!HOURS.some(isActiveHour)) return [createIntervalSetting('0m')];

  for (const key of (['strategy', 'sources', 'command'] as const).filter((each) => heartbeat[each]))
    notes.push({ field: `rhythm.heartbeat.${key}`, message: "omitted: OpenClaw's heartbeat has no such setting" });
  const spans = HOURS.filter((hour) => isActiveHour(hour) && !isActiveHour(hour + 23))
    .map((start) => ({ start, length: HOURS.findIndex((hours) => !isActiveHour(start + hours)) }))
    .sort((a, b) => b.length - a.length);
  const [span] = spans;
  const interval = createIntervalSetting(`${Math.ceil(((span?.length ?? 24) * 60) / (heartbeat.maxDaily ?? 5))}m`);
  if (!span) return [interval];
  const formatHour = (hour: number): string => `${String(hour).padStart(2, '0')}:00`;
  const hours = { start: formatHour(span.start), end: formatHour((span.start + span.length) % 24 || 24) };
  if (spans.length > 1) {
    const message = `OpenClaw supports one range of active hours, so the longest is used: ${hours.start} to ${hours.end}`;
    notes.push({ field: 'rhythm.heartbeat.quietHours', message });
  }
  const active = Object.entries({ ...hours, ...(rhythm?.timezone && { timezone: rhythm.timezone }) });
  return [interval, ...active.map(([key, value]) => ({ field: [...parentPath, 'activeHours', key], value }))];
}

export function buildSkillSettings(persona: SoulPersona, skill: string): ConfigSetting[] {
  const parentPath = ['skills', 'entries', skill];
  // OpenClaw expands `${VAR}` in every string, so it is escaped in all values except API keys.
  const variables = Object.entries(facultyEnv(filterTrustedAbilities(persona).faculties)).map(([name, text]) => {
    const key = name.endsWith('_KEY') && keyVariable(text);
    return {
      field: [...parentPath, 'env', name],
      value: key ? `\${${key}}` : text.replace(/\$(?=\{[A-Z_][A-Z\d_]*\})/g, '$$$$'),
    };
  });
  return [{ field: [...parentPath, 'enabled'], value: true }, ...variables];
}

/** Reverts the `previous` settings that the user has not modified since, and writes the `requested` ones. */
export function replaceSettings(
  config: Json5Text,
  previous: AppliedSetting[],
  requested: ConfigSetting[],
): AppliedSetting[] {
  const matchesField = (field: FieldPath) => (other: ConfigSetting) =>
    JSON.stringify(other.field) === JSON.stringify(field);
  const unmodified = previous.filter(({ field, value }) => config.value(field) === value);
  for (const { field, before, floor } of unmodified.toReversed()) {
    if (requested.some(matchesField(field))) continue;
    if (before === undefined) config.remove(field, floor);
    else config.set(field, before);
  }
  return requested.map(({ field, value }) => {
    const floor = field.findIndex((_, depth) => config.source(field.slice(0, depth + 1)) === undefined);
    const origin = unmodified.find(matchesField(field)) ?? { before: config.source(field), floor };
    if (config.value(field) !== value) config.set(field, JSON.stringify(value));
    return { ...origin, field, value };
  });
}
