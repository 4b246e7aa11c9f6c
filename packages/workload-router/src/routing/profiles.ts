import { basename, dirname, join } from 'node:path';
import { deepmergeCustom } from 'deepmerge-ts';
import { type Catalog, dataFilesIn } from '../catalog/catalog.js';
import { expandPath } from '../catalog/locations.js';
import { WorkforceError } from '../errors.js';
import { BUILT_IN_PROFILES } from '../generated/built-ins.js';
import { validateRoutingProfile } from '../generated/validators.js';
import { type DataFile, isDataFileName, locate, parseDataFile, readDataFile } from '../reading/data-file.js';
import { didYouMean } from '../suggest.js';
import type { Harness, PersonaTier } from '../vocabulary.js';
import type { RoutingProfile, RoutingRule } from './profile-file.js';

/** A routing profile with its parents merged in, and the built-in harnesses and models where it gives none. */
export interface Profile extends Pick<RoutingProfile, 'description' | 'otherIntents'> {
  id: string;
  intents: Record<string, RoutingRule>;
  harnesses: Harness[];
  models: Record<Harness, Record<PersonaTier, string>>;
}

export interface Profiles {
  /** The profile that the caller, the project or the user chose. */
  chosen?: Profile;
  /** The profile named `default`. */
  standard: Profile;
}

type ProfileFile = DataFile<RoutingProfile>;

const merge = deepmergeCustom({
  mergeArrays: false,
  // A rule is replaced whole: a parent's rationale does not explain another tier.
  mergeRecords: (records, { actions }) =>
    typeof records[0]?.tier === 'string' ? records.at(-1) : actions.defaultMerge,
});

/** `choice` is a profile's name, its path or the profile itself. It beats the config. */
export function loadProfiles(catalog: Catalog, choice?: string | RoutingProfile): Profiles {
  const files = profileFiles(catalog);
  const standard = withDefaults(lineage(findProfile(files, 'default'), files), BUILT_IN_PROFILES.default);
  const wanted = choice ?? catalog.config?.profile?.name;
  if (wanted === undefined) return { standard };
  const chosenIn = choice === undefined ? catalog.config?.profile?.chosenIn : undefined;
  let file: ProfileFile;
  if (typeof wanted !== 'string')
    file = parseDataFile('the given profile', JSON.stringify(wanted), validateRoutingProfile);
  else if (!catalog.locations || !isDataFileName(basename(wanted))) file = findProfile(files, wanted, chosenIn);
  else
    file = readDataFile(
      expandPath(wanted, chosenIn ? dirname(chosenIn) : catalog.locations.cwd, catalog.locations.userHome),
      validateRoutingProfile,
    );
  return { standard, chosen: withDefaults(lineage(file, files), standard) };
}

/** The project's profiles, then the user's, then the built-in ones. */
export function profileFiles({ locations }: Pick<Catalog, 'locations'>): ProfileFile[] {
  const folders = [locations?.projectFolder ?? [], locations?.home ?? []].flat();
  return [
    ...folders
      .flatMap((folder) => dataFilesIn(join(folder, 'routing-profiles')))
      .map((path) => readDataFile(path, validateRoutingProfile)),
    ...Object.entries(BUILT_IN_PROFILES).map(([name, value]) => ({
      path: `built-in/${name}`,
      text: '',
      value,
      problems: [],
    })),
  ];
}

export function profileName(file: ProfileFile): string {
  return basename(file.path).replace(/\.\w+$/, '');
}

/** Whether `model` is what a built-in profile gives `harness` at `tier`, and so no choice of the user's. */
export function isBuiltInModel(model: string, harness: Harness, tier: PersonaTier): boolean {
  return Object.values(BUILT_IN_PROFILES).some(({ models }) => models?.[harness]?.[tier] === model);
}

/** A profile and its parents, farthest first. */
export function lineage(file: ProfileFile, files: ProfileFile[], children: ProfileFile[] = []): RoutingProfile[] {
  const value = file.value && { id: profileName(file), ...file.value };
  if (!value) throw new WorkforceError('invalid-profile', `cannot load ${file.path}`, { problems: file.problems });
  const fail = (message: string): WorkforceError =>
    new WorkforceError('invalid-profile', message, { problems: locate(file, [{ field: ['extends'], message }]) });
  if (children.includes(file)) throw fail(`extends forms a cycle: ${[...children, file].map(profileName).join(' → ')}`);
  const name = value.extends ?? profileName(file);
  const candidates = hasName(file, name) ? files.slice(files.indexOf(file) + 1) : files;
  const parent = value.extends || files.includes(file) ? candidates.find((other) => hasName(other, name)) : undefined;
  if (value.extends && !parent) throw fail(`the profile "${value.id}" extends "${name}", which was not found`);
  return [...(parent ? lineage(parent, files, [...children, file]) : []), value];
}

function findProfile(files: ProfileFile[], name: string, chosenIn?: string): ProfileFile {
  const file = files.find((candidate) => hasName(candidate, name));
  if (file) return file;
  const names = [...new Set(files.map(profileName))];
  throw new WorkforceError(
    'unknown-profile',
    `no routing profile is named "${name}"${chosenIn ? `, as ${chosenIn} asks` : ''}`,
    {
      hint: didYouMean(name, names) ?? `The profiles are ${names.join(', ')}.`,
    },
  );
}

function hasName(file: ProfileFile, name: string): boolean {
  return profileName(file) === name || file.value?.id === name;
}

function withDefaults(
  profiles: RoutingProfile[],
  { harnesses, models }: Pick<RoutingProfile, 'harnesses' | 'models'>,
): Profile {
  const {
    extends: _,
    $schema: __,
    ...profile
  } = merge({ intents: {}, harnesses, models }, ...profiles) as RoutingProfile;
  return profile as Profile;
}
