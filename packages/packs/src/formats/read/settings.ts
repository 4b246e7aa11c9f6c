// What the readers of the three harnesses' formats share.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Harness, HarnessSettings, McpServerSpec } from '@agentworkforce/workload-router';
import { SHARED_TOOLS } from '@agentworkforce/workload-router';
import { compact, type Draft, note, type Source } from '../draft.js';

const EFFORTS = new Map<string, HarnessSettings['reasoning']>([
  ['none', 'low'],
  ['minimal', 'low'],
  ['low', 'low'],
  ['medium', 'medium'],
  ['high', 'high'],
  ['xhigh', 'xhigh'],
  ['max', 'xhigh'],
  ['ultra', 'xhigh'],
]);

/** The tools that an agent with no limits has. `Edit` covers every tool that changes files. */
export const EVERYDAY_TOOLS: string[] = SHARED_TOOLS.filter((tool) => tool !== 'Write' && tool !== 'NotebookEdit');

/** An agent that names no model is tied to no harness. */
export function setModel({ persona }: Draft, harness: Harness, model: string | undefined): void {
  if (model && model !== 'inherit') Object.assign(persona, { harness, model });
}

export function addSettings({ persona }: Draft, settings: HarnessSettings): void {
  persona.harnessSettings = compact({ ...persona.harnessSettings, ...compact(settings) });
}

export function setEffort(draft: Draft, field: string, effort: string | undefined): void {
  if (effort === undefined) return;
  const reasoning = EFFORTS.get(effort.toLowerCase());
  if (reasoning !== effort)
    note(draft, field, reasoning ? `${effort} became ${reasoning}` : 'not carried over: it is no level of reasoning');
  addSettings(draft, { reasoning });
}

export function addServer({ persona }: Draft, name: string, server: McpServerSpec): void {
  persona.mcpServers = Object.assign(persona.mcpServers ?? {}, { [name]: server });
}

/** Finds a skill by name in the project's folders, then the user's. */
export function addNamedSkill(draft: Draft, name: string, { root, locations }: Source, folders: string[]): void {
  const places = [root, locations.userHome].flatMap((base) =>
    folders.map((folder) => ({ base, path: join(base, folder, name) })),
  );
  const found = /^\w[\w.-]*$/.test(name) ? places.find(({ path }) => existsSync(join(path, 'SKILL.md'))) : undefined;
  if (found?.base === locations.userHome) draft.reach.push(realpathSync(found.path));
  if (found) addSkill(draft, found.path);
  else note(draft, 'skills', `${name} is not carried over: it is not in ${folders.join(' or ')}`);
}

export function addSkill({ persona }: Draft, source: string): void {
  persona.skills = [...new Set([...(persona.skills ?? []), source])];
}

export function serverRule(name: string): string {
  return `mcp__${name.replace(/[^\w-]/g, '_')}`;
}
