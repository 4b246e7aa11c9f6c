// The plugin that OpenCode loads for one launch. Each hook in the returned object is one part of the persona.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeJournal } from '../journal.js';
import type { Policy } from '../permissions/policy.js';
import { CONTINUATION_COUNTER, handleSessionStart, handleStop } from '../persona-hooks/events.js';
import { getInstructionStatePath } from '../project/scoped-instructions.js';
import { addSyntheticText, followConversations, type Prompt } from './conversation.js';
import { type Part, spendingOf } from './events.js';
import { OFFLINE_MARK } from './offline-mark.js';
import { concatenateTables, layPermissions, type PermissionSetting, type PermissionTable } from './permissions.js';
import type { PluginOptions, ProjectDefinitions } from './plan.js';
import { createToolHooks } from './tool-hooks.js';

interface Config {
  mcp?: object;
  permission?: PermissionSetting;
  agent?: Record<string, { permission?: PermissionSetting }>;
  command?: object;
}

interface Context {
  directory: string;
  client: {
    config: { providers(): Promise<{ data?: { providers: Provider[] } }> };
    session: { promptAsync(request: { path: { id: string }; body: object }): Promise<{ error?: unknown }> };
    tui: { showToast(request: { body: object }): Promise<unknown> };
    mcp: { status(): Promise<{ data?: Record<string, { status: string }> }> };
  };
}

interface Provider {
  id: string;
  models: Record<string, { variants?: Record<string, object>; capabilities?: { temperature?: boolean } }>;
}

interface Event {
  type: string;
  properties: { info?: Info; part?: Part; sessionID?: string };
}

/** A session or a message. */
interface Info {
  id: string;
  parentID?: string;
  providerID?: string;
  modelID?: string;
  time?: { created: number };
}

const NOTICE_DELAY_MS = 2000;

export default async function personaPlugin({ directory, client }: Context, options: PluginOptions): Promise<object> {
  const policy: Policy = JSON.parse(readFileSync(options.policy, 'utf8'));
  const subagents = new Set<string>();
  const follower = options.hookUrl ? followConversations(options.hookUrl, subagents) : undefined;
  const startedAt = Date.now();
  /** The model of each reply in this launch. A fork reports its copies of earlier replies too, with their old times. */
  const replies = new Map<string, string>();
  let conversation: string | undefined;
  let permissions: PermissionTable = {};
  let lastText = '';
  let isInterrupted = false;
  const { journal } = options;
  if (process.env[OFFLINE_MARK]) {
    delete process.env.npm_config_offline;
    delete process.env[OFFLINE_MARK];
  }
  // OpenCode answers no request until its plugins have loaded, so this is not awaited.
  void sendOpening(client, options);

  return {
    ...follower?.hooks,
    ...createToolHooks({ directory, policy, journal, getPermissions: () => permissions }),
    config(config: Config): void {
      config.mcp = JSON.parse(readFileSync(options.mcp, 'utf8'));
      // The persona stands in for the user's default agent, so that agent's rules hold too.
      const defaultAgent = config.agent?.[options.defaultAgent];
      if (options.project) {
        const { agent, command }: ProjectDefinitions = JSON.parse(readFileSync(options.project, 'utf8'));
        config.agent = { ...config.agent, ...agent };
        config.command = { ...config.command, ...command };
      }
      const topLevel = config.permission;
      permissions = layPermissions(concatenateTables(topLevel, defaultAgent?.permission), policy);
      config.permission = permissions;
      for (const [name, agent] of Object.entries(config.agent ?? {})) {
        if (name === options.agent) agent.permission = {};
        else if (agent.permission)
          agent.permission = layPermissions(concatenateTables(topLevel, agent.permission), policy);
      }
    },
    async 'chat.message'({ sessionID }: { sessionID: string }, prompt: Prompt): Promise<void> {
      if (sessionID !== conversation && !subagents.has(sessionID)) {
        conversation = sessionID;
        await reportStart(sessionID, client, options);
        const source = options.resumed ? 'resume' : 'startup';
        const isContinuation = existsSync(join(policy.stateDirectory, CONTINUATION_COUNTER));
        if (!isContinuation)
          addSyntheticText(
            prompt,
            sessionID,
            await handleSessionStart(source, { policy, journal, conversationId: sessionID }),
          );
      }
      isInterrupted = false;
      await follower?.prompted(sessionID, prompt);
    },
    async event({ event: { type, properties } }: { event: Event }): Promise<void> {
      const { info, part } = properties;
      if (type === 'session.created' && info?.parentID) subagents.add(info.id);
      if (type === 'message.updated' && info?.modelID && (info.time?.created ?? 0) >= startedAt) {
        replies.set(info.id, `${info.providerID}/${info.modelID}`);
      }
      const model = replies.get(part?.messageID ?? '');
      if (part?.type === 'step-finish' && model) writeJournal(options.journal, { spent: spendingOf(part, model) });
      const { sessionID = '' } = properties;
      if (part?.type === 'text' && part.sessionID === conversation) lastText = part.text ?? '';
      if (type === 'session.error') isInterrupted = true;
      if (type === 'session.compacted') rmSync(getInstructionStatePath(sessionID, policy), { force: true });
      await follower?.happened(type, sessionID);
      // A headless run exits without waiting for this handler, so there the launcher runs the stop hooks.
      if (type !== 'session.idle' || sessionID !== conversation || options.headless || isInterrupted) return;
      const reason = await handleStop(lastText, { policy, journal, conversationId: sessionID });
      const body = { agent: options.agent, parts: [{ type: 'text', text: reason }] };
      if (reason) await client.session.promptAsync({ path: { id: sessionID }, body });
    },
  };
}

async function sendOpening(client: Context['client'], options: PluginOptions): Promise<void> {
  const { reopening, agent, journal } = options;
  if (!reopening || !existsSync(reopening.file)) return;
  const parts = [{ type: 'text', text: readFileSync(reopening.file, 'utf8') }];
  // OpenCode loads the plugin again when its configuration changes.
  rmSync(reopening.file);
  const { error } = await client.session
    .promptAsync({ path: { id: reopening.conversationId }, body: { agent, parts } })
    .catch((error: unknown) => ({ error }));
  if (error) writeJournal(journal, { warning: 'OpenCode did not take the opening message' });
}

/** OpenCode says nothing clear about a model, a reasoning level or a server that it could not use. */
async function reportStart(sessionId: string, client: Context['client'], options: PluginOptions): Promise<void> {
  const { journal, model: name = '', reasoning } = options;
  writeJournal(journal, { session_id: sessionId });
  const providers = (await client.config.providers()).data?.providers;
  const [providerId, modelId = ''] = name.split(/\/(.*)/);
  const model = providers?.find(({ id }) => id === providerId)?.models[modelId];
  if (providers && name && !model && !options.modelIsOverridden) {
    writeJournal(journal, { unknownModel: true });
    // In a terminal OpenCode would send the message to some other model.
    const message = `Not sent: no model "${name}". Launch again with --model, or pick one with /models.`;
    // The notice comes after OpenCode's own about the failure, which would replace it.
    const notice = { body: { message, variant: 'error', duration: 30_000 } };
    setTimeout(() => client.tui.showToast(notice).catch(() => {}), NOTICE_DELAY_MS).unref();
    throw new Error(message);
  }
  if (model && reasoning && !model.variants?.[reasoning]) {
    writeJournal(journal, {
      warning: `harnessSettings.reasoning had no effect: OpenCode has no "${reasoning}" level for ${name}`,
    });
  }
  if (model && options.temperature !== undefined && !model.capabilities?.temperature)
    writeJournal(journal, { warning: `harnessSettings.temperature had no effect: ${name} takes none` });
  for (const [server, { status }] of Object.entries((await client.mcp.status()).data ?? {})) {
    if (status !== 'connected')
      writeJournal(journal, { warning: `the MCP server "${server}" did not start (${status})` });
  }
}
