import { createHash } from 'node:crypto';
import { filterTrustedAbilities } from '@agentworkforce/soul';
import { type FacultyName, type MergedPersona, maskText } from '@agentworkforce/workload-router';
import { type Note, note } from './draft.js';

/** An A2A agent card, in version 0.3 of the protocol. */
export interface AgentCard {
  name: string;
  description: string;
  version: string;
  url: string;
  protocolVersion: '0.3.0';
  preferredTransport: 'JSONRPC';
  capabilities: { streaming: boolean; pushNotifications: boolean };
  securitySchemes: { bearer: { type: 'http'; scheme: 'bearer' } };
  security: { bearer: string[] }[];
  defaultInputModes: string[];
  defaultOutputModes: string[];
  skills: { id: string; name: string; description: string; tags: string[] }[];
}

/** A persona has no version, and a card and a skill pack must. */
export const NOMINAL_VERSION = '0.1.0';

const MODES = ['text/plain', 'application/json'];
const FACULTIES: Record<FacultyName, string> = {
  voice: 'Speaks a text aloud',
  music: 'Composes music',
  selfie: 'Makes a picture of itself',
  avatar: 'Appears as an avatar',
  memory: 'Remembers from one conversation to the next',
  reminder: 'Keeps reminders',
};

/** What anyone may know of the persona: its name, its purpose and its skills, and nothing of its prompt. */
export function agentCard(persona: MergedPersona, url: string): AgentCard {
  const { id, soul, tags } = persona;
  const { skills, faculties } = filterTrustedAbilities(persona);
  const name = maskText(soul?.identity?.personaName ?? id);
  const description = maskText(soul?.identity?.bio || persona.description || `The ${id} persona.`);
  const skill = (key: string, title: string, text: string, more: string[] = []): AgentCard['skills'][number] => ({
    id: `persona:${key}`,
    name: title,
    description: maskText(text),
    tags: [...new Set(['persona', ...more])],
  });
  const all = [
    skill(slugOf(persona), name, description, [soul?.identity?.role ?? [], tags].flat()),
    ...faculties.map((faculty) => skill(faculty.name, faculty.name, FACULTIES[faculty.name])),
    ...skills.map((each) => skill(each.id, each.id, each.description || `The ${each.id} skill.`)),
  ];
  return {
    name,
    description,
    version: NOMINAL_VERSION,
    url,
    protocolVersion: '0.3.0',
    preferredTransport: 'JSONRPC',
    capabilities: { streaming: true, pushNotifications: false },
    securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
    security: [{ bearer: [] }],
    defaultInputModes: MODES,
    defaultOutputModes: MODES,
    skills: [...new Map(all.map((each) => [each.id, each])).values()],
  };
}

/** The persona's name in the letters that a skill's name allows, short enough to follow `persona-`. */
export function slugOf({ id }: Pick<MergedPersona, 'id'>): string {
  const plain = id.toLowerCase().replace(/[^a-z\d]+/g, '-');
  return plain.slice(0, 56).replace(/^-|-$/g, '') || 'agent';
}

/** The persona's own wallet. The address that OpenPersona derives from a slug is none, since nobody has its key. */
export function walletOf(persona: MergedPersona, notes: Note[]): { address: string; chain: string } | undefined {
  const { walletAddress: address, chain = 'base' } = persona.social?.onchain ?? {};
  const derived = [slugOf(persona), persona.soul?.identity?.slug].map(
    (slug) => `0x${createHash('sha256').update(`${slug}openpersona`).digest('hex').slice(-40)}`,
  );
  if (!address || !derived.includes(address.toLowerCase())) return address ? { address, chain } : undefined;
  const why = 'OpenPersona derived it from the slug, so nobody holds its key and funds sent there are lost';
  note({ notes }, 'social.onchain.walletAddress', `left out: ${why}`);
  return undefined;
}
