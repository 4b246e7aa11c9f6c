import { type Env, WorkforceError } from '@agentworkforce/workload-router';
import { ENDPOINT_TOKEN } from './hook-protocol.js';
import type { PlanRequest } from './plan.js';
import { literal, reference } from './templates.js';

const SERVER = 'persona';

/** The request with the persona's own MCP server among its others, and its tools allowed whatever `only` lists. */
export function withOwnServer(request: PlanRequest): PlanRequest {
  const { selection, endpoint } = request;
  if (!endpoint?.mcp) return request;
  if (selection.mcpServers?.[SERVER]) {
    throw new WorkforceError('invalid-persona', `mcpServers.${SERVER} has the name of the persona's own tools`, {
      hint: 'Give the server another name.',
    });
  }
  const { allow = [], only, ...permissions } = selection.permissions ?? {};
  const rule = `mcp__${SERVER}`;
  const headers = { Authorization: `Bearer ${reference(ENDPOINT_TOKEN)}` };
  return {
    ...request,
    selection: {
      ...selection,
      mcpServers: { ...selection.mcpServers, [SERVER]: { type: 'http', url: endpoint.mcp, headers } },
      permissions: { ...permissions, allow: [...allow, rule], ...(only && { only: [...only, rule] }) },
    },
  };
}

/** A harness would send its calls to the endpoint, token and all, to the user's proxy. */
export function proxyExemption(env: Env): Record<string, string> {
  if (!Object.keys(env).some((name) => /^(https?|all)_proxy$/i.test(name) && env[name])) return {};
  const exempt = [env.no_proxy, env.NO_PROXY].flatMap((list) => list?.split(',') ?? []).filter(Boolean);
  if (exempt.includes('*')) return {};
  const list = literal([...new Set([...exempt, '127.0.0.1'])].join(','));
  return { NO_PROXY: list, no_proxy: list };
}
