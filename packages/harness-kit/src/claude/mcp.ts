import type { Launch } from '../adapter.js';
import type { Gap } from '../plan.js';
import { Aliases, mapServer } from '../references.js';
import { mapValues, reference, referencesIn } from '../templates.js';

/** Claude Code sends these to no remote server: it expands them to nothing. */
const WITHHELD = ['ANTHROPIC_API_KEY', 'NPM_TOKEN'];

/** Claude Code fills `${VAR}` itself, so its MCP file holds references and no secret. */
export function planClaudeMcp({ mcpServers, env }: Launch): {
  config: object;
  env: Record<string, string>;
  gaps: Gap[];
} {
  const aliases = new Aliases();
  const gaps: Gap[] = [];
  const servers = mapValues(mcpServers, (server, name) => ({
    ...mapServer(server, name, (template, field) => {
      const names = referencesIn(template);
      const isChanged = (variable: string): boolean => variable in env && env[variable] !== reference(variable);
      const needsAlias = names.some((variable) => variable.includes(':') || isChanged(variable));
      if (needsAlias || template.includes('${$}')) return reference(aliases.nameFor(template));
      const withheld = names.find((variable) => WITHHELD.includes(variable));
      if (withheld && server.type !== 'stdio') {
        gaps.push({ field, message: `Claude Code sends ${withheld} to no MCP server; use another variable` });
      }
      return template;
    }),
    alwaysLoad: true,
  }));
  return { config: { mcpServers: servers }, env: aliases.env, gaps };
}
