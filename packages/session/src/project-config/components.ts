import { PROJECT_COMPONENTS, type ProjectComponent, type ProjectComponents } from '@agentworkforce/workload-router';

/** The components that a value of `projectConfig` selects. */
export function listComponents(selected: ProjectComponents = []): ProjectComponent[] {
  return PROJECT_COMPONENTS.filter((component) => selected === 'all' || selected.includes(component));
}
