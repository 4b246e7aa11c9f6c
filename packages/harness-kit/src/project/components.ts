import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { PROJECT_COMPONENTS, type ProjectComponent } from '@agentworkforce/workload-router';
import { ADAPTERS } from '../adapters.js';
import { listDirectoriesTo } from '../paths.js';
import type { OmittedComponent } from '../plan.js';
import type { ScopedSettings } from '../settings/restrictions.js';
import type { InstructionLayout } from './instruction-files.js';

/** The instruction files of every harness. Each harness gets all of them. */
export function getInstructionLayout(): InstructionLayout {
  const collectPaths = (key: keyof InstructionLayout): string[] => [
    ...new Set(Object.values(ADAPTERS).flatMap(({ instructionLayout }) => instructionLayout[key] ?? [])),
  ];
  return {
    files: collectPaths('files'),
    fallbackFiles: collectPaths('fallbackFiles'),
    ruleDirectories: collectPaths('ruleDirectories'),
  };
}

/** Where any harness keeps a component, relative to a directory of the project. */
export function listComponentPaths(component: ProjectComponent): string[] {
  return Object.values(ADAPTERS).flatMap(({ componentPaths }) => componentPaths[component] ?? []);
}

/** The parts of the project's agent configuration that exist and are not among `loaded`. */
export function listOmittedComponents(
  loaded: ProjectComponent[],
  settings: ScopedSettings[],
  { projectRoot, cwd }: { projectRoot: string; cwd: string },
): OmittedComponent[] {
  const directories = listDirectoriesTo(projectRoot, cwd);
  const { files, ruleDirectories } = getInstructionLayout();
  return PROJECT_COMPONENTS.filter((component) => !loaded.includes(component)).flatMap((component) => {
    const names = component === 'instructions' ? [...files, ...ruleDirectories] : listComponentPaths(component);
    const configuring = settings.filter(
      ({ scope, allow, components }) =>
        scope === 'project' && (component === 'permissions' ? allow?.length : components?.includes(component)),
    );
    const paths = [
      ...directories
        .flatMap((directory) => names.map((name) => join(directory, name)))
        .filter((path) => existsSync(path)),
      ...configuring.map(({ path }) => path),
    ];
    return paths.length > 0 ? { component, paths: [...new Set(paths)].map((path) => relative(projectRoot, path)) } : [];
  });
}
