import {
  type Catalog,
  type Entry,
  expandPath,
  type Locations,
  type PersonaSource,
  parseDataFile,
  personaValidator,
  toEntry,
  WorkforceError,
  withLooseFile,
} from '@agentworkforce/workload-router';
import type { Draft, Note } from './draft.js';
import { namesakeNotes } from './namesakes.js';
import { findAgents } from './read/find-agents.js';

/** An agent's file as a persona, for one launch. */
export interface AgentFile {
  /** Its absolute path, with `#name` when one was given. */
  selector: string;
  id: string;
  /** With the file in the project's layer. */
  catalog: Required<Catalog>;
  notes: Note[];
}

/** Reads `path`, or `path#name` for one agent among several. It writes nothing. */
export function readAgentFile(written: string, catalog: Required<Catalog>): AgentFile {
  const { locations } = catalog;
  const [, place = written, name] = /^(.*\.\w+)#([\w-]+)$/s.exec(written) ?? [];
  const path = expandPath(place, locations.cwd, locations.userHome);
  if (/\.zip$/i.test(path))
    throw new WorkforceError('usage', 'a zip cannot be launched as it is', {
      hint: `First: agentworkforce import ${place}`,
    });
  const { drafts, problems } = findAgents(path, locations);
  const [draft, ...others] = drafts.filter(({ persona }) => name === undefined || persona.id === name);
  if (problems.length > 0 && !(draft && name))
    throw new WorkforceError('invalid-agent', `cannot load ${path}`, { problems });
  if (!draft || others.length > 0) {
    const ids = drafts.map(({ persona }) => persona.id);
    throw new WorkforceError(
      'usage',
      `${place} holds ${ids.length > 0 ? `the agents ${ids.join(', ')}` : 'no agent'}`,
      {
        hint: drafts[0] && `Name one, as in: agentworkforce agent ${drafts[0].path}#${ids[0]}`,
      },
    );
  }
  const { id } = draft.persona;
  const withFile = withLooseFile(catalog, entryOf(draft, 'cwd', locations));
  // A persona's own file means to extend its namesake.
  const notes = [...draft.notes, ...(draft.format === 'agentworkforce' ? [] : namesakeNotes(withFile, 'cwd', id))];
  return { selector: name ? `${path}#${name}` : path, id, catalog: withFile, notes };
}

/** The draft, checked as any persona file is. Its problems have no line, since the lines are of another format. */
export function entryOf({ path, persona, reach }: Draft, source: PersonaSource, { userHome }: Locations): Entry {
  const file = parseDataFile('draft.json', JSON.stringify(persona), personaValidator);
  const entry = toEntry({ ...file, path }, source, { userHome, projectRoot: reach[0] });
  const problems = entry.problems.map(({ line: _, column: __, ...problem }) => ({ ...problem, file: path }));
  return { ...entry, text: '', problems };
}
