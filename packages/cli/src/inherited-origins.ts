import { listInheritedRules, readRestrictions } from '@agentworkforce/harness-kit/internal/settings/restrictions';
import { listApprovals, maskCommand } from '@agentworkforce/session';
import {
  type Catalog,
  mapStrings,
  type Origin,
  type PersonaSelection,
  serverInRules,
} from '@agentworkforce/workload-router';

/** What a launch here would add to the persona: the rules of harness settings, approvals, and the config's `projectConfig`. */
export function listInheritedOrigins({ locations, config }: Required<Catalog>, selection: PersonaSelection): Origin[] {
  const restrictions = readRestrictions(
    selection.runtime.harness,
    {
      env: { ...process.env, ...selection.env },
      projectRoot: locations.checkoutRoot,
      cwd: locations.cwd,
      servers: Object.keys(selection.mcpServers ?? {}).map(serverInRules),
    },
    selection.permissions?.mode,
  );
  const origins: Origin[] = [
    ...listInheritedRules(restrictions).map(({ field, value, source }) => ({
      field: `permissions.${field}`,
      value,
      from: [source],
    })),
    ...listApprovals(locations, selection.personaId).map(({ rule }) => ({
      field: 'permissions.allow',
      value: rule,
      from: ['your approvals'],
    })),
  ];
  if (selection.projectConfig === undefined && config.projectConfig)
    origins.push({ field: 'projectConfig', value: config.projectConfig, from: ['config.json'] });
  return origins.map((origin) => ({ ...origin, value: mapStrings(origin.value, maskCommand) }));
}
