// Loaded only for a persona with a soul, a memory, a rhythm, faculties or drift rules.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { ENDPOINT_TOKEN, type Endpoint, type Gap, type LaunchPlace } from '@agentworkforce/harness-kit';
import {
  checkFacultyReadiness,
  checkTrustLevel,
  compilePrompt,
  countInteraction,
  describeRecords,
  type FacultyReadiness,
  type FacultySignal,
  isEvolutionEnabled,
  type JournalPaths,
  openJournal,
  type PersonaChange,
  readChanges,
  rebuildMemoryIndexes,
  registerUsedStores,
  type SoulPersona,
  type SoulPrompt,
  soulPersona,
  type TrustViolation,
} from '@agentworkforce/soul';
import { realPath, WorkforceError } from '@agentworkforce/workload-router';
import type { PreparedLaunch } from '../prepare.js';
import { listen } from './endpoint.js';
import { heldEvents } from './held-events.js';
import { offeredTools, withoutFacultyKeys } from './own-tools.js';

/** The session that the agent's writes belong to. */
export interface SoulSession {
  sessionId: string;
  place: LaunchPlace;
  /** Absent without a sandbox, where writes are immediate and cannot be undone. */
  journal?: { paths: JournalPaths; isHeld: boolean };
}

/** What a persona's soul adds to its launch. */
export interface LaunchSoul {
  /** Where its state is kept. */
  folder: string;
  preamble: string;
  /** With port 0, since nothing listens yet. */
  endpoint: Endpoint | undefined;
  gaps: Gap[];
  /** Starts the endpoint. `close` stops it and records the launch; what goes wrong then is a warning. */
  open(session: SoulSession): Promise<{ endpoint: Endpoint | undefined; close(): Promise<void> }>;
  /** The agent's writes in the session that was opened, each with its current status. */
  listChanges(): PersonaChange[];
}

/** Compiles the soul, and leaves out the skills that it does not trust. It writes nothing. */
export async function withSoul(launch: PreparedLaunch): Promise<PreparedLaunch> {
  const { resolution, locations, selection, options, consulted } = launch;
  const events = heldEvents(options.onEvent);
  const persona = soulPersona(resolution, locations, (diagnostic) => events.add({ type: 'warning', diagnostic }));
  const credentialGaps = consulted ? [] : checkCredentials(launch);
  const { tools, gaps: toolGaps } = consulted ? { tools: [], gaps: [] } : offeredTools(persona, selection);
  const faculties = consulted ? [] : checkFacultyReadiness(persona, launch.env);
  const { env, gaps: keyGaps } = withoutFacultyKeys(launch.env, selection);
  const prompt = await compilePrompt(persona, { env, topic: options.prompt, tools });
  const untrusted = selection.skills.flatMap(({ id, trust }) => checkTrustLevel(id, trust, persona) ?? []);
  const isTrusted = ({ id }: { id: string }): boolean => !untrusted.some(({ skill }) => skill === id);
  const signals = [...untrusted, ...faculties.flatMap(({ signal }) => signal ?? [])];
  const followsDrift = !consulted && persona.drift?.enabled;
  const token = randomBytes(32).toString('hex');

  const endpointAt = (url: string): Endpoint | undefined =>
    tools.length > 0 || followsDrift
      ? { ...(tools.length > 0 && { mcp: `${url}/mcp` }), ...(followsDrift && { hooks: `${url}/hooks` }) }
      : undefined;
  const serve = (place: LaunchPlace, agent: SoulPersona): ReturnType<typeof listen> =>
    listen(token, {
      '/mcp': async () =>
        (await import('./mcp.js')).mcpRoute(agent, selection, {
          names: tools,
          shown: prompt.commands,
          env: launch.env,
          commandEnv: env,
          agentFolder: join(realPath(place.stageDir), 'persona', 'media'),
          signal: options.signal,
          onWait: (count) => events.add({ type: 'awaiting-media', count }),
          onMedia: (path) => events.add({ type: 'media', path }),
        }),
      ...(followsDrift && { '/hooks': async () => (await import('./drift.js')).hookRoute(persona, prompt, launch) }),
    });

  let journal = openJournal(undefined, false);
  let journalPaths: JournalPaths | undefined;
  const soul: LaunchSoul = {
    folder: persona.folder,
    preamble: prompt.text,
    endpoint: endpointAt('http://127.0.0.1:0'),
    gaps: [
      ...credentialGaps,
      ...untrusted.map(skillGap),
      ...toolGaps,
      ...faculties.flatMap(facultyGaps),
      ...keyGaps,
      ...idleFields(launch, faculties),
    ],
    listChanges: () => (journalPaths ? readChanges(journalPaths) : describeRecords(journal.records)),
    async open({ sessionId, place, journal: stored }) {
      journalPaths = stored?.paths;
      journal = openJournal(journalPaths, stored?.isHeld ?? false);
      const agent: SoulPersona = { ...persona, origin: { ...persona.origin, author: 'agent', sessionId }, journal };
      const server = soul.endpoint && (await serve(place, agent));
      return {
        endpoint: server && endpointAt(server.url),
        async close() {
          events.release();
          await Promise.all([server?.close(), consulted || record(persona, signals, prompt)]).catch(
            ({ message }: Error) =>
              persona.warn({ severity: 'warning', message: `the launch is not in the persona's records: ${message}` }),
          );
        },
      };
    },
  };
  return {
    ...launch,
    soul,
    env: soul.endpoint ? { ...env, [ENDPOINT_TOKEN]: token } : env,
    selection: { ...selection, skills: selection.skills.filter(isTrusted) },
    remoteSkills: launch.remoteSkills.filter(isTrusted),
    warnings: [...launch.warnings, ...events.takeWarnings()],
  };
}

async function record(
  persona: SoulPersona,
  gaps: (TrustViolation | FacultySignal)[],
  prompt: SoulPrompt,
): Promise<void> {
  if (prompt.needsIndex) await rebuildMemoryIndexes(persona);
  if (isEvolutionEnabled(persona)) countInteraction(persona);
  await registerUsedStores(persona);
  if (gaps.length > 0) await (await import('./mcp.js')).reportGaps(persona, gaps);
}

function facultyGaps({ name, fault, idle }: FacultyReadiness): Gap[] {
  return [
    ...(fault ? [{ field: 'faculties', message: fault }] : []),
    ...idle.map((setting) => ({
      field: 'faculties',
      message: `${name}'s ${setting} has an effect only on ElevenLabs`,
    })),
  ];
}

function checkCredentials({ selection, env }: PreparedLaunch): Gap[] {
  const field = 'body.runtime.credentials';
  const unset = (selection.body?.runtime?.credentials ?? []).filter(
    ({ envVar }) => !env[envVar] && !selection.env?.[envVar] && !selection.inputValues?.[envVar],
  );
  const needed = unset.filter(({ optional }) => !optional);
  if (needed.length > 0) {
    const names = needed.map(({ envVar, scope }) => `${envVar} (${scope})`).join(', ');
    throw new WorkforceError('unset-variable', `${field} names ${names}, not set here`, {
      hint: `Set ${needed.map(({ envVar }) => envVar).join(' and ')} in your environment and launch again.`,
    });
  }
  return unset.map(({ envVar, scope }) => ({
    field,
    message: `${envVar} is not set, so the persona goes without ${scope}`,
  }));
}

function skillGap({ skill, actual, required }: TrustViolation): Gap {
  return {
    field: 'skills',
    message: `${skill} is left out: it is ${actual}, and evolution.skill.minTrustLevel is ${required}`,
  };
}

/** The router's warnings about these fields, and what no harness can do. */
function idleFields({ resolution, selection, consulted }: PreparedLaunch, faculties: FacultyReadiness[]): Gap[] {
  const warned = resolution.chain
    .flatMap((link) => link.problems)
    .flatMap(({ message }) => {
      const [, field, rest = ''] = /^((?:evolution|rhythm)\S*) (.*)/.exec(message) ?? [];
      return field ? { field, message: `it ${rest}` } : [];
    });
  const isTuned =
    consulted || faculties.some(({ name, service }) => name === 'voice' && service?.startsWith('ElevenLabs'));
  const hasVoice = !isTuned && selection.rhythm?.circadian?.some((phase) => phase.voice);
  return [
    ...warned,
    ...(hasVoice
      ? [{ field: 'rhythm.circadian', message: 'voice has an effect only with the voice faculty on ElevenLabs' }]
      : []),
  ];
}
