import { isAbsolute, relative } from 'node:path';
import type { ProjectAdditions, ProjectPrompt } from '@agentworkforce/harness-kit';
import {
  type Harness,
  type Locations,
  type McpServerSpec,
  type PersonaHooks,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { type Draft, type Note, newDraft, note } from '../draft.js';
import { findAgents } from '../read/find-agents.js';
import { readHooks } from '../read/hooks.js';
import { impliedDenies } from '../write/agent.js';
import type { Definition } from './project-format.js';
import { PROJECT_FORMATS, type ProjectContents } from './read-project.js';

type Owned<Kind> = Extract<Definition, Kind> & { harness: Harness };

/** A project's agent configuration in the terms of one harness. */
export interface ConvertedProject extends Omit<ProjectAdditions, 'components'> {
  servers: Record<string, McpServerSpec>;
  /** The defaults of the variables that the servers refer to. */
  variableDefaults: Record<string, string>;
  hooks: PersonaHooks[];
  /** What `harness` cannot take, with a file of the project as `field`. */
  notes: Note[];
}

export function convertProject(
  { definitions }: ProjectContents,
  harness: Harness,
  locations: Locations,
): ConvertedProject {
  const target = PROJECT_FORMATS[harness];
  const project: ConvertedProject = {
    instructionFiles: [],
    instructionTexts: [],
    commands: [],
    agents: [],
    nativeHooks: [],
    plugins: [],
    servers: {},
    variableDefaults: {},
    hooks: [],
    notes: [],
  };
  const toProjectPath = (path: string): string =>
    isAbsolute(path) ? `./${relative(locations.checkoutRoot, path)}` : path;
  // Of two definitions with one name, the harness's own is used.
  const ordered = definitions.toSorted(
    (first, second) => Number(second.harness === harness) - Number(first.harness === harness),
  );
  for (const definition of ordered) {
    const isOwn = definition.harness === harness;
    const draft = newDraft(
      definition.harness,
      { path: definition.path, root: locations.checkoutRoot, locations },
      'project',
    );
    const leaveOut = (reason: string): void => note(draft, '', `left out: ${reason}`);
    if (definition.kind === 'instructionFile') project.instructionFiles.push(toProjectPath(definition.path));
    else if (definition.kind === 'instructionText') project.instructionTexts.push(definition.text);
    else if (definition.kind === 'server') addServer(project, definition, draft);
    else if (definition.kind === 'hooks' && isOwn && target.takesOwnHooks) project.nativeHooks.push(definition.table);
    else if (definition.kind === 'hooks') addHooks(project, readHooks(draft, definition.table));
    else if (definition.kind === 'plugin' && isOwn) project.plugins.push(toProjectPath(definition.specifier));
    else if (definition.kind === 'plugin') leaveOut(`only ${definition.harness} runs its plugins`);
    else if (definition.kind === 'command' && !target.hasCommands) leaveOut(`${harness} has no custom commands`);
    else {
      const prompts = definition.kind === 'command' ? project.commands : project.agents;
      if (prompts.some(({ name }) => name === definition.name)) continue;
      const prompt = isOwn ? definition : convertPrompt(definition, harness, locations);
      if (!/^\w[\w/-]*$/.test(definition.name))
        leaveOut('its name has characters other than letters, digits, _, - and /');
      else if (prompt) prompts.push({ name: prompt.name, fields: prompt.fields, body: prompt.body });
      else leaveOut(`${harness} cannot restrict the subagent as the file does`);
    }
    const file = relative(locations.checkoutRoot, definition.path);
    for (const { field, message } of draft.notes) note(project, file, field ? `${field}: ${message}` : message);
  }
  return project;
}

/** The server of a definition, or undefined when a persona cannot express it. */
export function readServerDefinition(
  { harness, name, fields }: Owned<{ kind: 'server' }>,
  draft: Draft,
): McpServerSpec | undefined {
  try {
    PROJECT_FORMATS[harness].readServer(draft, name, fields);
  } catch (error) {
    if (!(error instanceof WorkforceError)) throw error;
    note(draft, '', `left out: ${error.message}`);
  }
  return draft.persona.mcpServers?.[name] ?? undefined;
}

function addServer(project: ConvertedProject, definition: Owned<{ kind: 'server' }>, draft: Draft): void {
  if (Object.hasOwn(project.servers, definition.name)) return;
  if (definition.isLimited) {
    note(draft, definition.name, 'left out: a list of enabled tools needs permissions.only in a persona');
    return;
  }
  const server = readServerDefinition(definition, draft);
  if (server) project.servers[definition.name] = server;
  Object.assign(project.variableDefaults, draft.persona.inputs);
}

function addHooks(project: ConvertedProject, hooks: PersonaHooks | undefined): void {
  if (hooks) project.hooks.push(hooks);
}

/** Models are not converted: the command or subagent takes the session's. */
function convertPrompt(
  definition: Owned<{ body: string }>,
  harness: Harness,
  locations: Locations,
): ProjectPrompt | undefined {
  const { kind, path, name, fields, body } = definition;
  const description = String(fields.description ?? name);
  if (kind === 'command') return { name, fields: { description }, body };
  const { drafts } = findAgents(path, locations);
  const { persona } =
    drafts.find((draft) => draft.persona.id === name) ?? (drafts.length === 1 ? drafts[0] : undefined) ?? {};
  if (!persona) return undefined;
  const { sandboxMode, webSearch } = persona.harnessSettings ?? {};
  const { only, ask = [], deny = [], mode } = persona.permissions ?? {};
  const agent = {
    id: name,
    description,
    prompt: body,
    settings: {},
    permissions: {},
    servers: {},
    skills: [],
    notes: [],
  };
  // Not every harness has ask rules or modes for a subagent, so they become denies.
  const implied = [
    ...impliedDenies({ ...agent, settings: { sandboxMode, webSearch } }),
    ...(mode === 'plan' ? ['Edit'] : []),
  ];
  const converted = PROJECT_FORMATS[harness].convertAgent({
    ...agent,
    permissions: { only, deny: [...deny, ...ask, ...implied] },
  });
  return converted && { name, fields: converted, body };
}
