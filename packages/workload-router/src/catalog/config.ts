import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Diagnostic, WorkforceError } from '../errors.js';
import { validateProjectConfig, validateUserConfig } from '../generated/validators.js';
import { readDataFile } from '../reading/data-file.js';
import type { Validator } from '../reading/schema-problems.js';
import type { ProjectConfig, UserConfig } from './config-file.js';
import { expandPath, type Locations } from './locations.js';

export interface Config {
  /** The user's config file, whether or not it exists. */
  path: string;
  /** Absolute, highest first. */
  personaDirs: string[];
  defaultCreateTarget?: string;
  openclaw?: boolean;
  prices?: UserConfig['prices'];
  projectConfig?: UserConfig['projectConfig'];
  /** The chosen routing profile, and the file that chose it. */
  profile?: { name: string; chosenIn: string };
  warnings: Diagnostic[];
}

/** A config file that does not load is an error: going on without it could launch the wrong persona. */
export function readConfig({ home, userHome, projectFolder }: Locations): Config {
  const warnings: Diagnostic[] = [];
  const path = join(home, 'config.json');
  const user = readConfigFile<UserConfig>(path, validateUserConfig, warnings);
  const projectPath = projectFolder && join(projectFolder, 'config.json');
  const project = projectPath ? readConfigFile<ProjectConfig>(projectPath, validateProjectConfig, warnings) : {};
  const name = project.profile ?? user.profile;
  return {
    path,
    projectConfig: project.projectConfig ?? user.projectConfig,
    personaDirs: (user.personaDirs ?? []).map((dir) => expandPath(dir, home, userHome)),
    ...(user.defaultCreateTarget && { defaultCreateTarget: user.defaultCreateTarget }),
    ...(user.prices && { prices: user.prices }),
    ...(user.openclaw && { openclaw: true }),
    ...(name && { profile: { name, chosenIn: (project.profile && projectPath) || path } }),
    warnings,
  };
}

function readConfigFile<T extends object>(path: string, validator: Validator<T>, warnings: Diagnostic[]): Partial<T> {
  if (!existsSync(path)) return {};
  const { parsed, problems } = readDataFile(path, validator);
  if (problems.some((problem) => !problem.message.startsWith('unknown field'))) {
    throw new WorkforceError('invalid-config', `cannot read ${path}`, { problems });
  }
  warnings.push(...problems.map((problem): Diagnostic => ({ ...problem, severity: 'warning' })));
  return parsed as T;
}
