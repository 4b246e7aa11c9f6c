import {
  FACULTY_PROVIDERS,
  FACULTY_SETTINGS,
  type Faculty,
  type FacultyName,
  keyVariable,
} from '@agentworkforce/workload-router';
import { type Draft, note } from '../draft.js';

/** Adds one of OpenPersona's faculties or built-in skills, with the settings that it has here. */
export function addFaculty(draft: Draft, { name: written, ...settings }: Record<string, unknown>): void {
  const name = (typeof written === 'string' ? written : 'one with no name') as FacultyName;
  if (!Object.hasOwn(FACULTY_SETTINGS, name)) {
    note(draft, 'faculties', `${name} is not carried over`);
    return;
  }
  const kept = Object.entries(settings).filter(([key, value]) => {
    const fault = faultOf(name, key, typeof value === 'string' ? value : '');
    if (fault && key !== 'description') note(draft, `faculties.${name}.${key}`, `not carried over: ${fault}`);
    return !fault;
  });
  draft.persona.faculties ??= [];
  const earlier = draft.persona.faculties.find((faculty) => faculty.name === name);
  if (earlier) Object.assign(earlier, Object.fromEntries(kept));
  else draft.persona.faculties.push({ name, ...Object.fromEntries(kept) } as Faculty);
}

function faultOf(name: FacultyName, key: string, text: string): string | undefined {
  if (key !== 'trust' && !FACULTY_SETTINGS[name].some((known) => known === key)) return 'there is no such setting';
  if (key === 'apiKey' && !keyVariable(text)) return 'a key belongs in your environment';
  if (key === 'basePath' && !/^~?\//.test(text)) return 'it must begin with / or ~/';
  const providers = FACULTY_PROVIDERS[name];
  if (key === 'provider' && !providers?.includes(text)) return `it must be one of ${providers?.join(', ')}`;
  return undefined;
}
