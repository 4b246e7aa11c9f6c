import { join, relative } from 'node:path';
import { HARNESS_VALUES, type Harness, type PermissionMode } from '@agentworkforce/workload-router';
import { ADAPTERS } from '../adapters.js';
import { isInside, listDirectoriesTo } from '../paths.js';
import { cannotKeep, type PolicyRule } from '../permissions/policy.js';
import type { Gap, InheritedRule } from '../plan.js';
import { RESTRICTIVE_MODES, type RestrictiveMode, type SettingsContext, type SettingsFile } from './settings-file.js';

export interface ScopedSettings extends SettingsFile {
  harness: Harness;
  scope: 'project' | 'user';
  /** `path` as it is shown: relative for a file of the project. */
  source: string;
}

/** What the project's and the user's harness settings add to a persona. */
export interface Restrictions {
  files: ScopedSettings[];
  deny: PolicyRule[];
  ask: PolicyRule[];
  /** The user's stored approvals, for a harness whose own check the launcher's hook precedes. */
  allow: string[];
  /** The strictest default mode of any file, unless the persona's mode replaces it. */
  defaultMode?: { mode: RestrictiveMode; source: string };
}

/** The settings files of every harness, in each directory from the project's root to the working directory. */
export function readProjectSettings(context: SettingsContext): ScopedSettings[] {
  const { projectRoot, cwd, env } = context;
  const directories = listDirectoriesTo(projectRoot, cwd).filter((directory) => directory !== env.HOME);
  return directories.flatMap((directory) =>
    HARNESS_VALUES.flatMap((harness) =>
      ADAPTERS[harness]
        .readProjectSettings(directory, context)
        .map((file) => ({ ...file, harness, scope: 'project' as const, source: relative(projectRoot, file.path) })),
    ),
  );
}

/** The project's restrictions in any harness's format, and the user's for `harness`. */
export function readRestrictions(
  harness: Harness,
  context: SettingsContext,
  personaMode?: PermissionMode,
): Restrictions {
  const { HOME: home } = context.env;
  const userFiles = ADAPTERS[harness].readUserSettings(context).map((file): ScopedSettings => {
    const isInHome = home && isInside(home, file.path) && file.path.startsWith('/');
    return { ...file, harness, scope: 'user', source: isInHome ? join('~', relative(home, file.path)) : file.path };
  });
  const files = [...userFiles, ...readProjectSettings(context)];
  const collectRules = (list: 'deny' | 'ask'): PolicyRule[] =>
    files.flatMap((file) =>
      (file[list] ?? []).map((rule) => ({
        ...rule,
        source: file.source,
        isNative: file.harness === harness && (rule.isNative ?? file.scope === 'user'),
      })),
    );
  const [defaultMode] = RESTRICTIVE_MODES.flatMap((mode) =>
    files.filter((file) => file.defaultMode === mode).map(({ source }) => ({ mode, source })),
  );
  return {
    files,
    deny: collectRules('deny'),
    ask: collectRules('ask'),
    allow: userFiles.flatMap((file) => file.allow ?? []),
    // A project's persona may set `default` without consent, so that mode must not replace a stricter one.
    defaultMode: personaMode === undefined || personaMode === 'default' ? defaultMode : undefined,
  };
}

export function checkDisabledMode({ files }: Restrictions, mode: PermissionMode): void {
  const file = files.find(({ disabledModes }) => disabledModes?.includes(mode));
  if (file)
    throw cannotKeep(
      `the settings in ${file.source}`,
      `they disable the mode ${mode}`,
      'Use another permissions.mode.',
    );
}

/** What the project's settings files say that has no effect on `harness`. */
export function listSettingsGaps({ files }: Restrictions, harness: Harness): Gap[] {
  const { title, settings } = ADAPTERS[harness];
  return files.flatMap(({ source, warnings = [], sandboxesCommands, harness: owner }) => {
    const messages = [...warnings];
    if (sandboxesCommands && owner !== harness && !settings.includes('sandboxMode'))
      messages.push(`${title} has no sandbox for commands, so only the denied paths of "sandbox" apply`);
    return messages.map((message) => ({ field: source, message }));
  });
}

/** The inherited rules for display. */
export function listInheritedRules(restrictions: Restrictions): InheritedRule[] {
  const rules = (['deny', 'ask'] as const).flatMap((field) =>
    restrictions[field].map(({ text, source = '', exceptions }): InheritedRule => {
      const exempted = exceptions?.length ? ` except ${exceptions.map((each) => each.text).join(', ')}` : '';
      return { field, value: text + exempted, source };
    }),
  );
  const { defaultMode } = restrictions;
  if (defaultMode) rules.push({ field: 'mode', value: defaultMode.mode, source: defaultMode.source });
  return rules;
}
