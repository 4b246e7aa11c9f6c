import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  type Catalog,
  type DataFile,
  editConfig,
  type FieldPath,
  isDataFileName,
  isInside,
  profileFiles,
  profileName,
  type RoutingProfile,
  type RoutingRule,
  WorkforceError,
} from '@agentworkforce/workload-router';

const PROFILE_NAME = 'recommended';
const PROFILE_DESCRIPTION = 'Tiers that `agentworkforce eval recommend` chose from eval results.';

export interface ProfileUpdate {
  path: string;
  revision: number;
  /** Whether the profile file or the project's `profile` setting changed. */
  changed: boolean;
  warnings: string[];
}

/** Writes `rules` to the project's `recommended` profile and selects it. Preserves other rules and comments. */
export function updateProfile(
  { locations, config }: Required<Catalog>,
  rules: [intent: string, rule: RoutingRule][],
  dryRun: boolean,
): ProfileUpdate {
  const directory = locations.projectFolder ?? locations.home;
  const path = join(directory, 'routing-profiles', `${PROFILE_NAME}.json`);
  const files = profileFiles({ locations });
  const file = files.find(
    (candidate) => profileName(candidate) === PROFILE_NAME && isInside(candidate.path, directory),
  );
  if (file && (!file.value || file.path !== path)) {
    throw new WorkforceError('invalid-profile', `cannot update ${file.path}`, {
      problems: file.problems,
      hint: `The profile "${PROFILE_NAME}" must be valid JSON in ${path}.`,
    });
  }
  const { revision = 0, intents = {}, extends: parent } = file?.value ?? {};
  const edits = rules.flatMap(([intent, rule]): [FieldPath, unknown][] =>
    isDeepStrictEqual(intents[intent], rule) ? [] : [[['intents', intent], rule]],
  );
  const selectedName = config.profile?.name;
  const warnings: string[] = [];
  const isRecommendedActive = selectedName !== undefined && extendsRecommendedProfile(selectedName, files);
  if (isRecommendedActive && selectedName !== PROFILE_NAME)
    warnings.push(`the selected profile "${selectedName}" extends "${PROFILE_NAME}", so its rules take precedence`);
  if (selectedName && !isRecommendedActive && selectedName !== parent) {
    // Extend the selected profile so that it still routes other intents, but only if every checkout has it.
    const isShared =
      config.profile?.chosenIn === join(directory, 'config.json') ||
      files.some((candidate) => !existsSync(candidate.path) && hasProfileName(candidate, selectedName));
    if (isShared && !isDataFileName(basename(selectedName))) edits.push([['extends'], selectedName]);
    else warnings.push(`"${PROFILE_NAME}" replaces the profile "${selectedName}" here, and cannot extend it`);
  }
  const nextRevision = revision + Number(edits.length > 0);
  if (!dryRun) {
    const headerEdits: [FieldPath, unknown][] = file ? [] : [[['description'], PROFILE_DESCRIPTION]];
    if (edits.length > 0)
      for (const [field, value] of [...headerEdits, [['revision'], nextRevision] as const, ...edits])
        editConfig({ ...config, path }, field, value);
    if (!isRecommendedActive)
      editConfig({ ...config, path: join(directory, 'config.json') }, ['profile'], PROFILE_NAME);
  }
  return { path, revision: nextRevision, changed: edits.length > 0 || !isRecommendedActive, warnings };
}

/** Returns true if `name` is or extends `recommended`. Extending such a profile would create a cycle. */
function extendsRecommendedProfile(name: string, files: DataFile<RoutingProfile>[]): boolean {
  if (name === PROFILE_NAME) return true;
  const file = files.find((candidate) => hasProfileName(candidate, name));
  const parent = file?.value?.extends;
  return (
    parent !== undefined &&
    extendsRecommendedProfile(
      parent,
      files.filter((candidate) => candidate !== file),
    )
  );
}

function hasProfileName(file: DataFile<RoutingProfile>, name: string): boolean {
  return profileName(file) === name || file.value?.id === name;
}
