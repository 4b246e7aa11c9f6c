import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Note } from '@agentworkforce/packs';
import { agentCard, walletOf } from '@agentworkforce/packs/formats/agent-card';
import { withLock } from '@agentworkforce/soul';
import { type Place, readDataFile, WorkforceError } from '@agentworkforce/workload-router';
import { findPersona, getPrivateDirectory, type PersonaLookup } from '../find-persona.js';
import { postToAcn } from './acn-client.js';
import { checkEnabled, isLoopback, parsePublicUrl } from './card.js';

export interface AcnOptions extends Place {
  /** Public URL of the served persona. */
  endpoint: string;
  /** Overrides `social.acn.gateway`. */
  gateway?: string;
  /** Consents to a gateway configured in the project's files. */
  trust?: boolean;
  /** Registers a second agent with the same gateway. The first API key is retained. */
  again?: boolean;
  /** Builds the request without sending it. */
  dryRun?: boolean;
  /** Timeout per request. Defaults to 30. */
  timeoutSeconds?: number;
}

export interface AcnResult {
  url: string;
  body: object;
  /** null on a dry run. */
  registration: { agentId: string; agentCardUrl?: string; keyFile: string } | null;
  subnets: { id: string; status: 'planned' | 'joined' | 'pending' | 'failed'; error?: string }[];
  notes: Note[];
}

interface RegistrationFile {
  version: 1;
  /** Oldest first. Each has the gateway's full response, including the API key and the claim URL. */
  registrations: { gateway: string; endpoint: string; registeredAt: string; reply: Record<string, unknown> }[];
}

const LIMITS = { name: 100, description: 500, tags: 20 };

/** Registers the persona with an ACN gateway. The returned API key is written only to a private file. */
export async function registerWithAcn(selector: string, options: AcnOptions): Promise<AcnResult> {
  const lookup = findPersona(selector, options);
  const { persona } = lookup;
  checkEnabled(persona, 'acn', 'a2a');
  const endpoint = parsePublicUrl(options.endpoint, 'the endpoint').href;
  const gateway = resolveGateway(lookup, options);
  const notes: Note[] = [];
  const [card, wallet] = [agentCard(persona, endpoint), walletOf(persona, notes)];
  const skills = card.skills.map(({ id }) => id).slice(0, LIMITS.tags);
  const truncateText = (text: string, length: number): string => [...text].slice(0, length).join('');
  const body = {
    name: truncateText(card.name, LIMITS.name),
    description: truncateText(card.description, LIMITS.description),
    // Each gateway version reads one key of each pair and ignores the other.
    ...{ tags: skills, skills },
    ...{ a2a_endpoint: endpoint, endpoint },
    agent_card: card,
    ...(wallet && { wallet_addresses: { [wallet.chain]: wallet.address } }),
  };
  const url = `${gateway}/api/v1/agents/join`;
  const ids = [...new Set(persona.social?.subnets?.auto_join)].filter((id) => id !== 'public');
  if (options.dryRun)
    return { url, body, registration: null, subnets: ids.map((id) => ({ id, status: 'planned' })), notes };

  const { timeoutSeconds = 30 } = options;
  const directory = getPrivateDirectory('a2a', lookup);
  const keyFile = join(directory, 'acn-registration.json');
  const { agentId, key, agentCardUrl } = await withLock(directory, keyFile, async (write) => {
    const registrations = readRegistrations(keyFile);
    if (!options.again && registrations.some((each) => each.gateway === gateway)) {
      throw new WorkforceError(
        'exists',
        `"${persona.id}" is registered with ${gateway} already, and its key is in ${keyFile}`,
        {
          hint: 'Pass --again to register a second agent.',
        },
      );
    }
    const { reply } = await postToAcn(url, { body, timeoutSeconds });
    const { agent_id, api_key, agent_card_url } = reply;
    if (typeof agent_id !== 'string' || typeof api_key !== 'string')
      throw new WorkforceError(
        'acn-refused',
        `the response from ${gateway} has no agent_id and api_key: is it an ACN gateway?`,
      );
    registrations.push({ gateway, endpoint, registeredAt: new Date().toISOString(), reply });
    write(keyFile, `${JSON.stringify({ version: 1, registrations }, null, 2)}\n`);
    if (reply.endpoint_reachable === false)
      notes.push({ field: 'endpoint', message: 'the gateway could not reach it' });
    return {
      agentId: agent_id,
      key: api_key,
      agentCardUrl: typeof agent_card_url === 'string' ? agent_card_url : undefined,
    };
  });

  const subnets: AcnResult['subnets'] = [];
  for (const id of ids) {
    const subnetUrl = `${gateway}/api/v1/agents/${encodeURIComponent(agentId)}/subnets/${encodeURIComponent(id)}`;
    await postToAcn(subnetUrl, { key, timeoutSeconds }).then(
      ({ status }) => subnets.push({ id, status: status === 202 ? 'pending' : 'joined' }),
      ({ message }: Error) => subnets.push({ id, status: 'failed', error: message }),
    );
  }
  return { url, body, registration: { agentId, agentCardUrl, keyFile }, subnets, notes };
}

function resolveGateway({ persona, resolution }: PersonaLookup, { gateway, trust, dryRun }: AcnOptions): string {
  const configuredGateway = gateway ?? persona.social?.acn?.gateway;
  if (!configuredGateway)
    throw new WorkforceError('usage', `"${persona.id}" has no ACN gateway`, {
      hint: 'Pass --gateway, or set social.acn.gateway.',
    });
  const url = parsePublicUrl(configuredGateway, 'the gateway');
  if (url.protocol !== 'https:' && !isLoopback(url))
    throw new WorkforceError('usage', 'the gateway must use https, because its response contains an API key');
  const origin = resolution.chain.findLast(({ overlay }) => overlay.social?.acn?.gateway);
  if (!gateway && origin?.source === 'cwd' && !trust && !dryRun) {
    throw new WorkforceError(
      'consent-needed',
      `the gateway ${url.href} comes from this project (${origin.path}) and needs your consent`,
      {
        hint: 'Pass --trust to send the card there, or set another with --gateway.',
      },
    );
  }
  return url.href.replace(/\/+$/, '');
}

/** Throws if the file is corrupt, because overwriting it would lose its API keys. */
function readRegistrations(path: string): RegistrationFile['registrations'] {
  if (!existsSync(path)) return [];
  const isValid = (data: unknown): data is RegistrationFile =>
    (data as RegistrationFile)?.version === 1 && Array.isArray((data as RegistrationFile).registrations);
  const { value, problems } = readDataFile(path, isValid);
  if (value) return value.registrations;
  throw new WorkforceError('damaged-state', `cannot read ${path}`, { problems, hint: 'Fix or move the file.' });
}
