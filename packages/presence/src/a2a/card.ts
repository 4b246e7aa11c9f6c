import { type AgentCard, agentCard } from '@agentworkforce/packs/formats/agent-card';
import { type MergedPersona, WorkforceError } from '@agentworkforce/workload-router';

/** Throws if `social.<part>.enabled` is false for any of `parts`. */
export function checkEnabled({ id, social }: MergedPersona, ...parts: ('a2a' | 'acn')[]): void {
  const disabledPart = parts.find((part) => social?.[part]?.enabled === false);
  if (disabledPart) throw new WorkforceError('social-disabled', `"${id}" sets social.${disabledPart}.enabled to false`);
}

/** Parses a URL to publish or request. Errors omit `text`, because it may contain credentials. */
export function parsePublicUrl(text: string, name: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash) return url;
  throw new WorkforceError('usage', `${name} must be an http or https URL with no credentials, query or fragment`);
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Builds the agent card for protocol versions 0.3 (`legacy`) and 1.0 (`current`). */
export function buildAgentCards(persona: MergedPersona, address: string): { legacy: AgentCard; current: object } {
  const legacy = agentCard(persona, address);
  const { url, protocolVersion: _, preferredTransport: protocolBinding, security: __, ...shared } = legacy;
  const current = {
    ...shared,
    supportedInterfaces: ['1.0', '0.3'].map((protocolVersion) => ({ url, protocolBinding, protocolVersion })),
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'bearer' } } },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
  };
  return { legacy, current };
}
