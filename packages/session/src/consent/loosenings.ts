import { type FieldPath, fieldName, type MergedPersona, valueAt, widenings } from '@agentworkforce/workload-router';
import { listComponents } from '../project-config/components.js';
import { type Grant, grantsBeyond } from './grants.js';
import { maskCommand } from './masked.js';
import { listMemoryGrants } from './memory-grants.js';

/** Each item of these lists is a restriction. */
const RESTRICTION_LISTS = [
  'permissions.deny',
  'permissions.ask',
  'hooks.beforeTool',
  'hooks.afterTool',
  'hooks.stop',
  'mount.ignoredPatterns',
  'mount.readonlyPatterns',
  'soul.identity.constitutionAddendum',
  'evolution.instance.boundaries.immutableTraits',
];
/** These lists permit only their items, and everything when they are absent. */
const ALLOW_LISTS = [
  'permissions.only',
  'evolution.faculty.activationChannels',
  'body.interface.signals.allowedTypes',
  'body.interface.pendingCommands.allowedTypes',
];
/** These bounds do not apply when they are absent. */
const BOUNDS = [
  'evolution.instance.boundaries.minFormality',
  'evolution.instance.boundaries.maxFormality',
  'evolution.skill.minTrustLevel',
];
/** Below these fields, `false` disables something. */
const SWITCH_GROUPS = ['evolution', 'body.interface', 'social'];

/**
 * Lists what a new version of a persona runs or permits beyond the old one: all that needs consent in an overlay, and
 * the removal of restrictions, which an overlay cannot do. Files below `directory` count as the persona's own.
 */
export function listLoosenings(before: MergedPersona, after: MergedPersona, directory: string): Grant[] {
  const grants = [
    ...listRemovedRestrictions(before, after),
    ...grantsBeyond(after, before, directory, []),
    ...listEvolutionGrants(before, after),
    ...listProjectConfigGrants(before, after),
    ...(before.memory?.scope === 'global' ? [] : listMemoryGrants(after)),
    ...after.skills
      .filter(({ path, source }) => !path && !before.skills.some((skill) => skill.source === source))
      .map(({ id, source }) => ({ field: 'skills', effect: `loads the skill ${id} from ${source}` })),
  ];
  const unique = new Map(grants.map(({ field, effect }) => [field + effect, { field, effect: maskCommand(effect) }]));
  return [...unique.values()];
}

function* listRemovedRestrictions(before: MergedPersona, after: MergedPersona): Generator<Grant> {
  const readBoth = <T>(field: string): (T | undefined)[] =>
    [before, after].map((persona) => valueAt(persona, field.split('.')) as T | undefined);
  for (const field of RESTRICTION_LISTS) {
    const [earlier = [], later = []] = readBoth<unknown[]>(field).map((items) =>
      items?.map((item) => (typeof item === 'string' ? item : JSON.stringify(item))),
    );
    const removed = earlier.filter((item) => !later.includes(item) && !item.startsWith('!'));
    for (const item of removed) yield { field, effect: `removes ${item}` };
  }
  for (const field of ALLOW_LISTS) {
    const [earlier, later] = readBoth<string[]>(field);
    // An empty `allowedTypes` permits every type.
    const isRestricting = (list?: string[]): boolean => Boolean(field.endsWith('allowedTypes') ? list?.length : list);
    if (!isRestricting(earlier)) continue;
    if (!isRestricting(later)) yield { field, effect: `removes the limit to [${earlier?.join(', ')}]` };
    // `grantsBeyond` and `widenings` report additions to the other lists.
    else if (field.startsWith('body.')) {
      for (const item of later ?? []) if (!earlier?.includes(item)) yield { field, effect: `adds ${item}` };
    }
  }
  for (const field of BOUNDS) {
    const [earlier, later] = readBoth(field);
    if (earlier !== undefined && later === undefined) yield { field, effect: `removes the bound ${earlier}` };
  }
  for (const path of SWITCH_GROUPS.flatMap((group) => listFalsePaths(before, group.split('.')))) {
    if (valueAt(after, path) !== false) yield { field: fieldName(path), effect: 'is no longer false' };
  }
}

function listProjectConfigGrants(before: MergedPersona, after: MergedPersona): Grant[] {
  const earlier = listComponents(before.projectConfig);
  return listComponents(after.projectConfig)
    .filter((component) => !earlier.includes(component))
    .map((component) => ({ field: 'projectConfig', effect: `loads the project's ${component}` }));
}

function listEvolutionGrants({ evolution: earlier }: MergedPersona, { evolution = {} }: MergedPersona): Grant[] {
  // A persona with no influence boundary rejects every sender.
  const before = { ...earlier, instance: { influenceBoundary: {}, ...earlier?.instance } };
  return widenings(evolution, before)
    .filter(({ field }) => valueAt(before, field.slice(1)) !== false)
    .map(({ field }) => ({
      field: fieldName(field),
      effect: `widens it to ${JSON.stringify(valueAt(evolution, field.slice(1)))}`,
    }));
}

function listFalsePaths(persona: MergedPersona, path: FieldPath): FieldPath[] {
  const value = valueAt(persona, path);
  if (typeof value !== 'object' || value === null) return value === false ? [path] : [];
  return Object.keys(value).flatMap((key) => listFalsePaths(persona, [...path, key]));
}
