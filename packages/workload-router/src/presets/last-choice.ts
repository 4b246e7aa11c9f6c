import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { sync as writeFileAtomic } from 'write-file-atomic';
import type { Locations } from '../catalog/locations.js';
import { readDataFile } from '../reading/data-file.js';
import { PERSONA_TIERS, type PersonaTier } from '../vocabulary.js';

const FILE = 'picker.json';
const MAX_PROJECTS = 100;

export interface LastChoice {
  project: string;
  persona: string;
  tier?: PersonaTier;
  preset?: string;
}

interface LastChoiceFile {
  version: 1;
  /** One for each project, newest first. */
  choices: LastChoice[];
}

/** What was last chosen in this project, or else anywhere. A file that does not load counts as no choice. */
export function readLastChoice({ home, projectRoot }: Locations): LastChoice | undefined {
  const choices = readChoices(home);
  return choices.find(({ project }) => project === projectRoot) ?? choices[0];
}

export function saveLastChoice({ home, projectRoot }: Locations, choice: Omit<LastChoice, 'project'>): void {
  const others = readChoices(home).filter(({ project }) => project !== projectRoot);
  const choices = [{ project: projectRoot, ...choice }, ...others].slice(0, MAX_PROJECTS);
  mkdirSync(home, { recursive: true });
  writeFileAtomic(join(home, FILE), `${JSON.stringify({ version: 1, choices }, null, 2)}\n`, { fsync: false });
}

function readChoices(home: string): LastChoice[] {
  return readDataFile(join(home, FILE), isChoiceFile).value?.choices ?? [];
}

function isChoiceFile(value: unknown): value is LastChoiceFile {
  const { version, choices } = (value ?? {}) as Partial<LastChoiceFile>;
  const isChoice = (choice?: LastChoice): boolean =>
    typeof choice?.persona === 'string' && (choice.tier === undefined || PERSONA_TIERS.includes(choice.tier));
  return version === 1 && Array.isArray(choices) && choices.every(isChoice);
}
