import { isAbsolute, join, relative } from 'node:path';
import { isFile } from '@agentworkforce/harness-kit/internal/paths';
import { newDraft } from '@agentworkforce/packs/formats/draft';
import { readServerDefinition } from '@agentworkforce/packs/formats/project/convert-project';
import type { ProjectContents } from '@agentworkforce/packs/formats/project/read-project';
import { contentHash, type Locations } from '@agentworkforce/workload-router';
import { type Grant, serverEffect } from '../consent/grants.js';

type Definition = ProjectContents['definitions'][number];

/** What the loaded configuration would run or loosen on any harness, and the files that say so. */
export function listProjectGrants(
  { definitions, skills, allow }: ProjectContents,
  locations: Locations,
): { grants: Grant[]; files: string[] } {
  const root = locations.checkoutRoot;
  const entries = [
    ...definitions.flatMap((definition) =>
      describeDefinition(definition, locations).map((grant) => ({ path: definition.path, grant })),
    ),
    ...skills.map(({ id, path }) => ({
      path,
      grant: {
        field: 'skills',
        effect: `loads the skill ${id} from ${relative(root, path)}`,
        fingerprint: contentHash(path),
      },
    })),
    ...allow.map(({ rule, source }) => ({
      path: join(root, source),
      grant: { field: 'permissions', effect: `allows ${rule} without asking` },
    })),
  ];
  return { grants: entries.map(({ grant }) => grant), files: [...new Set(entries.map(({ path }) => path))] };
}

function describeDefinition(definition: Definition, locations: Locations): Grant[] {
  const root = locations.checkoutRoot;
  const file = relative(root, definition.path);
  switch (definition.kind) {
    case 'instructionFile':
    case 'instructionText':
      return [];
    // A command can run shell code, and a subagent can have rules and servers of its own.
    case 'command':
    case 'agent': {
      const { kind, name, fields, body } = definition;
      return [{ field: `${kind}s`, effect: `loads the ${kind} ${name} from ${file}`, fingerprint: [fields, body] }];
    }
    case 'plugin': {
      const { specifier } = definition;
      const isLocal = isAbsolute(specifier) && isFile(specifier);
      const effect = `runs the plugin ${isLocal ? relative(root, specifier) : specifier}`;
      return [{ field: 'hooks', effect, fingerprint: isLocal && contentHash(specifier) }];
    }
    case 'server': {
      const draft = newDraft(definition.harness, { path: definition.path, root, locations }, 'project');
      const server = readServerDefinition(definition, draft);
      const fingerprint = definition.fields.data;
      return server ? [{ field: `mcpServers.${definition.name}`, effect: serverEffect(server), fingerprint }] : [];
    }
    case 'hooks':
      return Object.entries(definition.table).flatMap(([event, groups]) =>
        [groups].flat().flatMap((group) => describeHookGroup(event, group)),
      );
  }
}

function describeHookGroup(event: string, group: unknown): Grant[] {
  const { hooks = [] } = (group ?? {}) as { hooks?: unknown };
  return [hooks].flat().map((hook) => {
    const { command, args = [], ...rest } = (hook ?? {}) as { command?: unknown; args?: unknown };
    const words = [command, args].flat().filter((word) => typeof word === 'string');
    const effect = words.length > 0 ? `runs ${words.join(' ')}` : `runs the hook ${JSON.stringify(rest)}`;
    return { field: `hooks.${event}`, effect, fingerprint: group };
  });
}
