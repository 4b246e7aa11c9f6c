import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { PersonaSkill } from '../persona.js';
import type { CloudFields, PersonaFile, PersonaInput, TierFile } from '../persona-file.js';
import { presetProblems } from '../presets/presets.js';
import { MAX_FILE_BYTES } from '../reading/data-file.js';
import { type FieldProblem, fieldName } from '../reading/schema-problems.js';
import type { FieldPath } from '../reading/syntax.js';
import { toSkills } from '../skills/declared.js';
import { splitMemory, withSoulPaths } from '../soul/overlay-fields.js';
import type { Memory } from '../soul/soul-fields.js';
import { PERSONA_TIERS } from '../vocabulary.js';

/** A valid persona file with its shorthands spelt out and its paths absolute. */
export interface Overlay extends Omit<PersonaFile, 'skills' | 'inputs' | 'memory'> {
  memory?: Memory;
  skills?: PersonaSkill[];
  inputs?: Record<string, PersonaInput | null>;
  /** The fields that it sets and that have no effect. */
  unused: string[];
}

/** Where a file's relative paths may start, besides its own folder. */
export interface PathBases {
  userHome: string;
  projectRoot?: string;
}

export const SIDECAR_KINDS = ['claudeMd', 'agentsMd'] as const;

const CLOUD_FIELDS: (keyof CloudFields)[] = [
  'cloud',
  'sandbox',
  'useSubscription',
  'integrations',
  'capabilities',
  'relay',
  'onEvent',
  'triggers',
  'schedules',
  'watch',
  'launchedBy',
];

export const UNUSED_REASON = 'it is for hosted agents';

/** Adds to `problems` what the schema cannot see. */
export function toOverlay(file: PersonaFile, path: string, bases: PathBases, problems: FieldProblem[]): Overlay {
  const { skills, inputs, memory: writtenMemory, ...rest } = file;
  const { memory, unused: unusedMemory } = splitMemory(writtenMemory);
  const dir = dirname(path);
  const unused = [...unusedFields(file), ...unusedMemory];
  for (const field of unused)
    problems.push({ field, severity: 'warning', message: `${fieldName(field)} is unused: ${UNUSED_REASON}` });

  const overlay: Overlay = { ...withSidecarPaths(rest, [], dir, problems), unused: unused.map(fieldName) };
  if (memory) overlay.memory = memory;
  if (skills) overlay.skills = toSkills(skills, dir, bases, problems);
  if (inputs) overlay.inputs = toInputs(inputs, problems);
  if (file.baseArguments || file.argumentPresets) for (const problem of presetProblems(file)) problems.push(problem);
  if (file.tags) overlay.tags = [...new Set(file.tags.map((tag) => tag.trim()))];
  if (file.tiers) {
    overlay.tiers = {};
    for (const tier of PERSONA_TIERS) {
      const settings = file.tiers[tier];
      if (settings) overlay.tiers[tier] = withSidecarPaths(settings, ['tiers', tier], dir, problems);
    }
  }
  return withSoulPaths(overlay, dir, bases.userHome, problems);
}

function unusedFields(file: PersonaFile): FieldPath[] {
  const pickers = Object.entries(file.inputs ?? {}).filter(
    ([, input]) => typeof input === 'object' && input?.picker !== undefined,
  );
  return [
    ...CLOUD_FIELDS.filter((field) => field in file).map((field) => [field]),
    ...pickers.map(([name]) => ['inputs', name, 'picker']),
  ];
}

function toInputs(
  inputs: NonNullable<PersonaFile['inputs']>,
  problems: FieldProblem[],
): Record<string, PersonaInput | null> {
  const entries = Object.entries(inputs).map(([name, input]): [string, PersonaInput | null] => {
    if (input === null) return [name, null];
    if (typeof input === 'string') return [name, { default: input }];
    const { picker: _, ...rest } = input;
    if (rest.optional && rest.default !== undefined) {
      problems.push({
        field: ['inputs', name, 'optional'],
        message: `inputs.${name} has a default, so it cannot be optional`,
        hint: 'Remove one of the two.',
      });
    }
    return [name, rest];
  });
  return Object.fromEntries(entries);
}

function withSidecarPaths<T extends TierFile>(settings: T, at: FieldPath, dir: string, problems: FieldProblem[]): T {
  let result = settings;
  for (const kind of SIDECAR_KINDS) {
    const written = settings[kind];
    if (written === undefined) continue;
    result = { ...result };
    if (settings[`${kind}Content`] !== undefined) {
      delete result[kind];
      continue;
    }
    const path = resolve(dir, written.replaceAll('\\', '/'));
    result[kind] = path;
    const fault = fileFault(path);
    if (fault)
      problems.push({
        field: [...at, kind],
        message: `${fieldName([...at, kind])} names ${written}, which ${fault}`,
        hint: `Looked for ${path}`,
      });
  }
  return result;
}

export function fileFault(path: string): string | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return 'is not a file';
    return stats.size > MAX_FILE_BYTES ? `is larger than ${MAX_FILE_BYTES / 2 ** 20} MB` : undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'does not exist' : 'cannot be read';
  }
}
