import {
  CONSTITUTION,
  filterTrustedAbilities,
  getCurrentGuide,
  readMarkdownField,
  type SoulPersona,
} from '@agentworkforce/soul';
import {
  facultyEnv,
  keepsAccount,
  type MergedPersona,
  type PersonaFile,
  type Resolution,
  type SkillFile,
  soulFiles,
} from '@agentworkforce/workload-router';
import type { FileTree } from '../../files/tree.js';
import { type AgentCard, agentCard, NOMINAL_VERSION, slugOf, walletOf } from '../agent-card.js';
import { bundle, realOrigin } from '../assets.js';
import { compact, type Note, nonEmpty, note } from '../draft.js';
import { BUILT_IN_SKILLS, type OwnPart } from '../openpersona-fields.js';
import { leaveOutDistrusted, toAgent } from './agent.js';
import { flatten } from './flat.js';
import { skillText } from './skill-text.js';

export interface SkillPack {
  /** The skill's name, and its folder's. */
  name: string;
  /** The persona's own name. */
  title: string;
  /** The constitution, the character and the prompt, as one text. */
  injection: string;
  files: FileTree;
}

/** ERC-8004's identity registry, which has this address on every main network. */
const IDENTITY_CONTRACT = '0x8004A169FB4a3325136EB29fA0ceB6D2e539a432';
/** What `--with-state` adds, which git and ClawHub should not take along. */
const PRIVATE_FILES = ['state.json', 'memories.jsonl', 'soul/self-narrative.md'];
const MARKDOWN_FILES = {
  behaviorGuide: 'soul/behavior-guide.md',
  constitutionAddendum: 'soul/constitution-addendum.md',
};

/** A persona as an OpenPersona skill pack. It holds no secret, no state and no script of ours. */
export function skillPack(resolution: Resolution, soul: SoulPersona, notes: Note[]): SkillPack {
  const merged = withMarkdownInline(resolution.merged, soul);
  const wallet = walletOf(merged, notes);
  if (!wallet) delete merged.social?.onchain?.walletAddress;
  const files = bundle(flatten(merged), notes);
  const persona: PersonaFile = JSON.parse(String(files.get(`${merged.id}.json`)?.bytes));
  files.delete(`${merged.id}.json`);
  const add = (path: string, content: string | object): void => {
    const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
    files.set(path, { bytes: Buffer.from(`${text.trimEnd()}\n`) });
  };

  const name = `persona-${slugOf(merged)}`;
  const card = agentCard(merged, '<RUNTIME_ENDPOINT>');
  const agent = toAgent({ ...resolution, merged }, soul, resolution.selection.runtime.harness, [], []);
  const injection = agent.prompt;
  // persona.json keeps what an agent file would lose, but a host fills in no input.
  for (const { field, message } of agent.notes) if (field.startsWith('inputs.')) note({ notes }, field, message);
  leaveOutDistrusted({ notes }, filterTrustedAbilities(merged).distrusted);
  const declaration = declarationOf(persona, card);
  for (const [key, path] of Object.entries(MARKDOWN_FILES).filter(([each]) => declaration[each])) {
    add(path, String(declaration[key]));
    declaration[key] = `file:${path}`;
  }
  add('persona.json', declaration);
  add('soul/injection.md', injection || card.description);
  add('soul/constitution.md', CONSTITUTION);
  add('.gitignore', PRIVATE_FILES.map((path) => `/${path}`).join('\n'));
  add('SKILL.md', skillText({ name, card, injection, persona, soul }));
  const { a2a, acn, subnets } = merged.social ?? {};
  if (a2a?.enabled !== false) add('agent-card.json', card);
  if (acn?.enabled !== false) {
    add('acn-config.json', {
      acn_gateway: acn?.gateway ?? '<RUNTIME_ACN_GATEWAY>',
      owner: '<RUNTIME_OWNER>',
      name: card.name,
      endpoint: card.url,
      skills: card.skills.map(({ id }) => id),
      agent_card: a2a?.enabled === false ? undefined : './agent-card.json',
      subnet_ids: nonEmpty(['public', ...(subnets?.auto_join ?? [])]),
      wallet_address: wallet?.address,
      onchain: wallet && { erc8004: { chain: wallet.chain, identity_contract: IDENTITY_CONTRACT } },
    });
  }
  noteLimits(merged, notes);
  return { name, title: card.name, injection, files };
}

/** The guide is the one in force, refined or not. The addenda become one, which gives the same constitution. */
function withMarkdownInline(original: MergedPersona, soul: SoulPersona): MergedPersona {
  for (const { path } of soulFiles({ soul: original.soul })) realOrigin(path);
  const merged = structuredClone(original);
  const guide = merged.soul && getCurrentGuide(soul);
  if (merged.soul && (guide || merged.soul.character?.behaviorGuide))
    merged.soul.character = { ...merged.soul.character, behaviorGuide: guide || undefined };
  const identity = merged.soul?.identity;
  if (identity?.constitutionAddendum)
    identity.constitutionAddendum = [identity.constitutionAddendum]
      .flat()
      .map((each) => readMarkdownField(each))
      .join('\n\n');
  return merged;
}

/** The flat form, which is what OpenPersona's own packs hold, and the only one that allows a key of ours. */
function declarationOf(persona: PersonaFile, card: AgentCard): Record<string, unknown> {
  const { soul, body, faculties = [], skills = [], evolution, rhythm, memory, social, economy, ...rest } = persona;
  const { vibe, ...character } = soul?.character ?? {};
  const flat: Record<string, unknown> = { ...soul?.identity, ...soul?.aesthetic, ...character };
  flat.referenceImage = soul?.aesthetic?.referenceImage?.replace(/^file:/, '');
  const required = {
    personaName: card.name,
    slug: slugOf(persona),
    bio: card.description.slice(0, 500),
    personality: 'as soul/injection.md says',
    speakingStyle: 'as soul/injection.md says',
  };
  const filledIn = Object.fromEntries(Object.entries(required).filter(([key]) => !flat[key]));
  const ownSoul = soul && { lineage: soul.lineage, character: compact({ vibe }) };
  const own: OwnPart = { version: 1, filledIn, persona: { ...rest, soul: ownSoul } };
  const isSkill = ({ name }: (typeof faculties)[number]): boolean => BUILT_IN_SKILLS.includes(name);
  const env = compact(facultyEnv(faculties));
  return {
    ...filledIn,
    ...flat,
    body,
    faculties: faculties.filter((faculty) => !isSkill(faculty)),
    skills: [
      ...faculties.filter(isSkill),
      ...(skills as SkillFile[]).map(({ id, ...skill }) => ({
        name: id,
        install: /^(clawhub|skillssh):/.test(skill.source) ? skill.source : undefined,
        ...skill,
      })),
    ],
    ...{ evolution, rhythm, memory, social },
    economy: economy && { ...economy, enabled: keepsAccount(economy) },
    defaults: env && { env },
    version: NOMINAL_VERSION,
    meta: { framework: 'openpersona' },
    agentworkforce: own,
  };
}

function noteLimits({ permissions, hooks, mount, mcpServers = {}, tiers }: MergedPersona, notes: Note[]): void {
  const settings = Object.values(tiers).map(({ harnessSettings }) => harnessSettings);
  const restrictions = {
    permissions:
      permissions?.deny?.length || permissions?.ask?.length || permissions?.only || permissions?.mode === 'plan',
    hooks,
    mount: mount?.ignoredPatterns?.length || mount?.readonlyPatterns?.length,
    harnessSettings: settings.some((each) => each?.sandboxMode === 'read-only' || each?.webSearch === false),
  };
  for (const [field, isSet] of Object.entries(restrictions))
    if (isSet) note({ notes }, field, 'NOT ENFORCED by a host that loads the pack as a skill; an import restores it');
  if (Object.keys(mcpServers).length > 0)
    note({ notes }, 'mcpServers', 'not started by a host that loads the pack as a skill; an import restores them');
}
