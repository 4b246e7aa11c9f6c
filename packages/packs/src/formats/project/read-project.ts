import { readdirSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { isDirectory, isFile, listDirectoriesTo } from '@agentworkforce/harness-kit/internal/paths';
import { listComponentPaths } from '@agentworkforce/harness-kit/internal/project/components';
import { readProjectSettings } from '@agentworkforce/harness-kit/internal/settings/restrictions';
import {
  type Env,
  type Harness,
  isInside,
  type Locations,
  type ProjectComponent,
  serverInRules,
} from '@agentworkforce/workload-router';
import type { Note } from '../draft.js';
import { claudeProject } from './claude.js';
import { codexProject } from './codex.js';
import { opencodeProject } from './opencode.js';
import type { Definition, ProjectFormat } from './project-format.js';

export const PROJECT_FORMATS: Record<Harness, ProjectFormat> = {
  claude: claudeProject,
  codex: codexProject,
  opencode: opencodeProject,
};

export interface ProjectRequest {
  components: ProjectComponent[];
  locations: Locations;
  env: Env;
  /** Whether the file rules hide a path that is relative to the checkout's root. */
  isHidden(path: string): boolean;
}

/** The selected components of a project's agent configuration, in every harness's format. */
export interface ProjectContents {
  definitions: (Definition & { harness: Harness })[];
  skills: { id: string; path: string }[];
  allow: { rule: string; source: string }[];
  notes: Note[];
}

/** The result does not depend on the harness that runs, so one consent covers them all. */
export function readProjectContents({ components, locations, env, isHidden }: ProjectRequest): ProjectContents {
  const { checkoutRoot: root, cwd } = locations;
  // The nearest directory comes first, since the first definition of a name is used.
  const directories = listDirectoriesTo(root, cwd).toReversed();
  const notes: Note[] = [];
  const isLoadable = (path: string): boolean => {
    if (isAbsolute(path) && !isFile(path) && !isDirectory(path)) return false;
    const target = isAbsolute(path) ? realpathSync(path) : undefined;
    if (target && isInside(target, root))
      return [path, target].every((each) => !isInside(each, root) || !isHidden(relative(root, each)));
    notes.push({ field: target ? relative(root, path) : path, message: 'left out: it is outside the project' });
    return false;
  };

  const definitions = directories
    .flatMap((directory) =>
      Object.values(PROJECT_FORMATS).flatMap(({ harness, readers }) =>
        components.flatMap((component) => readers[component]?.(directory) ?? []).map((each) => ({ ...each, harness })),
      ),
    )
    .filter(({ path }) => isLoadable(path));
  const skills = components.includes('skills') ? listSkills(directories).filter(({ path }) => isLoadable(path)) : [];
  const servers = definitions.flatMap((each) => (each.kind === 'server' ? serverInRules(each.name) : []));
  const settings = components.includes('permissions')
    ? readProjectSettings({ env, projectRoot: root, cwd, servers })
    : [];
  return {
    definitions,
    skills: skills.filter(({ id }, index) => skills.findIndex((other) => other.id === id) === index),
    allow: settings.flatMap(({ allow = [], source }) => allow.map((rule) => ({ rule, source }))),
    notes,
  };
}

function listSkills(directories: string[]): ProjectContents['skills'] {
  return directories
    .flatMap((directory) => listComponentPaths('skills').map((name) => join(directory, name)))
    .filter(isDirectory)
    .flatMap((directory) =>
      readdirSync(directory)
        .sort()
        .map((id) => ({ id, path: join(directory, id) })),
    )
    .filter(({ path }) => isFile(join(path, 'SKILL.md')));
}
