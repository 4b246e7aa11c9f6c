import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  fieldName,
  fileOf,
  type PersonaFile,
  parseSkillSource,
  personaValidator,
  type SkillFile,
} from '@agentworkforce/workload-router';
import { compact, type Draft, isTable, newDraft, nonEmpty, note, type Source } from '../draft.js';
import { BUILT_IN_SKILLS, type OwnPart, SOUL_GROUPS } from '../openpersona-fields.js';
import { Fields, invalidAgent } from './fields.js';
import { addFaculty } from './openpersona-faculties.js';
import { salvage } from './salvage.js';
import { addSkill } from './settings.js';
import { readPrompt } from './syntax.js';

type Table = Record<string, unknown>;

const EVOLUTION_PARTS = ['instance', 'pack', 'skill', 'faculty', 'body'];

export function isOpenPersona(data: Table): boolean {
  return !('id' in data) && (isTable(data.soul) || 'personaName' in data);
}

/** A `persona.json`, grouped or flat, with the guide, skills and state of the pack around it. */
export function readOpenPersona(source: Source, data: Table): Draft {
  const fields = new Fields(structuredClone(data));
  const pack = basename(dirname(source.path)) === 'soul' ? dirname(dirname(source.path)) : dirname(source.path);
  const own = ownPartOf(fields);
  const soul = soulOf(fields);
  const { identity, aesthetic, character } = soul;
  const name = own?.persona.id ?? identity.slug ?? identity.personaName;
  if (typeof name !== 'string') throw invalidAgent('the persona has no slug and no personaName');

  const draft = newDraft('openpersona', source, name);
  draft.reach.push(pack);
  inline(draft, character, 'behaviorGuide', pack);
  inline(draft, identity, 'constitutionAddendum', pack);
  pointAtImage(draft, aesthetic);
  const tools = [...(fields.texts('additionalAllowedTools') ?? []), ...(fields.texts('allowedTools') ?? [])];
  const { body, gateway } = bodyOf(fields);
  Object.assign(draft.persona, {
    ...(!own && { description: identity.bio, icon: aesthetic.emoji }),
    soul,
    body,
    evolution: evolutionOf(fields),
    rhythm: compact({ heartbeat: fields.take('heartbeat'), ...tableAt(fields, 'rhythm') }),
    memory: fields.take('memory'),
    social: compact({ acn: compact({ gateway }), ...tableAt(fields, 'social') }),
    economy: fields.take('economy') === undefined ? undefined : { enabled: false, ...tableAt(fields, 'economy') },
    permissions: tools.length > 0 ? { allow: tools } : undefined,
  });
  // Every OpenPersona lists memory, which a soul has here without being told.
  const isImplied = (faculty: Table): boolean => !own && faculty.name === 'memory' && Object.keys(faculty).length === 1;
  for (const skill of entriesAt(fields, 'skills')) readSkill(draft, pack, skill, own !== undefined);
  for (const faculty of entriesAt(fields, 'faculties')) if (!isImplied(faculty)) addFaculty(draft, faculty);
  if (existsSync(join(pack, 'soul/lineage.json')))
    note(draft, 'soul/lineage.json', 'not carried over: its hash is of another constitution');
  fields.skip('$schema', 'meta', 'version', 'author', 'packType', 'defaults');
  fields.noteRest(draft);

  salvage(draft.persona, personaValidator, (field, why) => note(draft, fieldName(field), `not carried over: ${why}`));
  // Our own fields hold the restrictions, so they come after the salvage: a fault in them stops the import.
  if (own) draft.persona = withOwnFields(draft.persona, own.persona);
  else addVoiceModality(draft);
  return { ...draft, stateFolder: pack };
}

/** Takes our own key, and the values that only stand in, out of a pack that `export` wrote. */
function ownPartOf(fields: Fields): Pick<OwnPart, 'persona'> | undefined {
  if (fields.take('agentworkforce') === undefined) return undefined;
  const { version, filledIn = {}, persona } = tableAt(fields, 'agentworkforce');
  if (version !== 1) throw invalidAgent('agentworkforce.version must be 1: a newer pack needs a newer agentworkforce');
  for (const [key, value] of Object.entries(new Fields(filledIn, 'agentworkforce.filledIn').data))
    if (fields.data[key] === value) delete fields.data[key];
  return { persona: new Fields(persona, 'agentworkforce.persona').data as unknown as PersonaFile };
}

function withOwnFields(read: PersonaFile, own: PersonaFile): PersonaFile {
  const allow = nonEmpty([...[own.permissions?.allow ?? []].flat(), ...(read.permissions?.allow ?? [])]);
  const soul = compact({
    ...own.soul,
    identity: compact({ ...read.soul?.identity }),
    aesthetic: compact({ ...read.soul?.aesthetic }),
    character: compact({ ...own.soul?.character, ...read.soul?.character }),
  });
  const permissions = read.permissions ? { ...own.permissions, allow } : own.permissions;
  return { ...read, ...own, id: read.id, soul: soul ?? (own.soul && {}), permissions };
}

function addVoiceModality(draft: Draft): void {
  const { body, faculties } = draft.persona;
  if (faculties?.some(({ name }) => name === 'voice')) return;
  const modalities = body?.runtime?.modalities?.map((each) => (typeof each === 'string' ? { type: each } : each));
  const voice = modalities?.find(({ type, direction }) => type === 'voice' && direction !== 'input');
  if (voice) addFaculty(draft, { name: 'voice', ...compact({ provider: voice.outputProvider ?? voice.provider }) });
}

function entriesAt(fields: Fields, key: string): Table[] {
  return [fields.take(key) ?? []].flat().map((entry) => (isTable(entry) ? entry : { name: entry }));
}

function soulOf(fields: Fields): Record<keyof typeof SOUL_GROUPS, Table> {
  const grouped = fields.table('soul');
  const groupOf = (group: keyof typeof SOUL_GROUPS): Table => {
    const flat = SOUL_GROUPS[group].map((key) => [key, fields.take(key)]);
    return { ...compact(Object.fromEntries(flat)), ...tableAt(grouped, group) };
  };
  const identity = { ...compact({ role: fields.take('personaType') }), ...groupOf('identity') };
  return { identity, aesthetic: groupOf('aesthetic'), character: groupOf('character') };
}

/** Older files call the framework a platform, and keep the ACN gateway beside it. */
function bodyOf(fields: Fields): { body: unknown; gateway?: unknown } {
  const body = fields.take('body') ?? [fields.take('embodiments')].flat()[0];
  if (!isTable(body) || !isTable(body.runtime)) return { body };
  const { platform, acn_gateway: gateway, ...runtime } = body.runtime;
  return { body: { ...body, runtime: { framework: platform, ...runtime } }, gateway };
}

/** Older files have the instance's fields directly under `evolution`, and call its sources channels. */
function evolutionOf(fields: Fields): Table | undefined {
  const { channels, ...written } = tableAt(fields, 'evolution');
  if (written.instance) return written;
  const entries = Object.entries({ sources: channels, ...written });
  const isPart = ([key]: [string, unknown]): boolean => EVOLUTION_PARTS.includes(key);
  const instance = compact(Object.fromEntries(entries.filter((entry) => !isPart(entry))));
  return compact({ ...Object.fromEntries(entries.filter(isPart)), instance });
}

function tableAt(fields: Fields, key: string): Table {
  return new Fields(fields.take(key) ?? {}, fields.name(key)).data;
}

function inline(draft: Draft, group: Table, key: string, pack: string): void {
  const file = typeof group[key] === 'string' ? fileOf(group[key]) : undefined;
  if (file === undefined) return;
  group[key] = readPrompt(resolve(pack, file), draft.reach);
  const fault = `${file} is not a Markdown file in the pack`;
  // An addendum holds limits, so the persona does not go without it.
  if (group[key] === undefined && key === 'constitutionAddendum') throw invalidAgent(`${key}: ${fault}`);
  if (group[key] === undefined) note(draft, key, `not carried over: ${fault}`);
}

/** OpenPersona gives a picture as a URL or a bare path. */
function pointAtImage(draft: Draft, aesthetic: Table): void {
  const written = aesthetic.referenceImage;
  if (typeof written !== 'string' || /^(https?|data):/.test(written)) return;
  const path = fileOf(written) ?? written;
  const isThere =
    /^(?![/~])(?!(.*\/)?\.\.\/).*\.(jpe?g|png|webp)$/i.test(path) && existsSync(join(dirname(draft.path), path));
  aesthetic.referenceImage = isThere ? `file:${path}` : undefined;
  if (written && !isThere) note(draft, 'referenceImage', `not carried over: ${path} is not a picture in the pack`);
}

function readSkill(draft: Draft, pack: string, skill: Table, isOwn: boolean): void {
  const fields = new Fields(skill, 'skills');
  const [name = '', install = ''] = [fields.text('name'), fields.text('install')];
  const folder = join(pack, 'skills', basename(name));
  const source =
    /^(clawhub|skillssh):/.test(install) && parseSkillSource(install) ? install : isOwn && fields.text('source');
  if (source) {
    const entry = {
      id: name || undefined,
      source,
      description: fields.text('description'),
      trust: fields.text('trust'),
    };
    draft.persona.skills = [...(draft.persona.skills ?? []), entry as SkillFile];
  } else if (name && existsSync(join(folder, 'SKILL.md'))) {
    addSkill(draft, folder);
  } else if (BUILT_IN_SKILLS.some((builtIn) => builtIn === name)) {
    addFaculty(draft, skill);
  } else {
    note(draft, 'skills', `${name} is not carried over: the pack has neither its files nor a source to fetch it from`);
  }
}
