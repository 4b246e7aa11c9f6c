import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type McpServerSpec, serverInRules, WorkforceError } from '@agentworkforce/workload-router';
import type { AdapterPlan, Launch } from '../adapter.js';
import { unlessPassed } from '../harness-args.js';
import { stagePaths } from '../paths.js';
import type { Gap } from '../plan.js';
import { literal } from '../templates.js';
import { jsonText } from '../text-files.js';
import { readDefaultAgent } from './settings.js';

/** What the plugin is told. The files are named, not quoted, because OpenCode expands `{env:…}` in its configuration. */
export interface PluginOptions {
  agent: string;
  /** The agent that the user's configuration would run. */
  defaultAgent: string;
  model: string | undefined;
  headless: boolean;
  resumed: boolean;
  /** The file with the project's commands and subagents. */
  project?: string;
  /** The user passed OpenCode a model of their own. */
  modelIsOverridden: boolean;
  reasoning?: string;
  temperature?: number;
  policy: string;
  mcp: string;
  journal: string;
  hookUrl?: string;
  /** The opening message of a resumed conversation. OpenCode sends `--prompt` only to a new one. */
  reopening?: { conversationId: string; file: string };
}

export type ProjectDefinitions = Record<'agent' | 'command', Record<string, object>>;

export function planOpencode(launch: Launch): AdapterPlan {
  const { place, settings, headless, resume, opening, harnessArgs } = launch;
  const paths = stagePaths(place);
  const model = launch.model ? withProvider(launch.model) : launch.userModel;
  const agent = `persona-${launch.personaId}`;
  const servers = Object.entries(launch.mcpServers).map(
    ([name, spec]) => [serverInRules(name), mcpEntry(spec)] as const,
  );
  const policy = {
    ...launch.policy,
    refusesAsks: !launch.policy.canPrompt,
    servers: Object.fromEntries(servers.map(([name]) => [name, name])),
  };
  const [plugin, mcp] = [paths.file('plugin.mjs'), paths.file('mcp.json')];
  const modelArgs = model ? unlessPassed(harnessArgs, ['--model', '-m'], model) : [];
  const project = planProject(launch);
  const instructions = [launch.instructions, literal(launch.projectInstructions)].filter(Boolean).join('\n\n');
  const reopening = resume && opening ? { conversationId: resume, file: paths.file('reopening.txt') } : undefined;
  const options: PluginOptions = {
    modelIsOverridden: modelArgs.length === 0,
    agent,
    defaultAgent: readDefaultAgent(launch.userEnv),
    model,
    headless,
    resumed: resume !== undefined,
    project: project?.path,
    reasoning: settings.reasoning,
    temperature: settings.temperature,
    policy: paths.policy,
    mcp,
    journal: paths.journal,
    hookUrl: launch.hookUrl,
    reopening,
  };
  const projectPlugins = (launch.project?.plugins ?? []).map((path) =>
    path.startsWith('./') ? pathToFileURL(join(place.workRoot, path)).href : path,
  );
  const config = {
    default_agent: agent,
    // The plugin lifts this deny, so an agent whose plugin did not load has no tools.
    agent: {
      [agent]: {
        mode: 'primary',
        model,
        variant: settings.reasoning,
        temperature: settings.temperature,
        permission: { '*': 'deny' },
      },
    },
    // Without this, a rejected ask ends a headless run.
    ...(headless && { experimental: { continue_loop_on_deny: true } }),
    instructions: instructions ? [paths.instructions] : [],
    ...(launch.skills.length > 0 && { skills: { paths: [paths.skills] } }),
    // The launcher's plugin is last, so that it checks a call after the project's plugins have changed it.
    plugin: [...projectPlugins, [pathToFileURL(plugin).href, options]],
  };

  const args = [
    ...(headless ? ['run', '--format', 'json', ...unlessPassed(harnessArgs, ['--title'], launch.personaId)] : []),
    ...['--agent', agent],
    ...modelArgs,
    ...(resume ? [`--session=${resume}`] : []),
    ...(opening && !reopening ? [`--prompt=${opening}`] : []),
    ...harnessArgs,
  ];
  return {
    model,
    args,
    env: {
      OPENCODE_CONFIG_CONTENT: literal(JSON.stringify(config)),
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      ...(settings.maxOutputTokens && { OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX: String(settings.maxOutputTokens) }),
      // Without it, only OpenCode's own provider gets the search tool.
      ...(settings.webSearch && { OPENCODE_ENABLE_EXA: '1' }),
    },
    files: [
      { path: paths.instructions, contents: instructions, fill: 'text' },
      { path: plugin, program: 'opencode-plugin' },
      { path: paths.policy, contents: jsonText(policy) },
      { path: mcp, contents: jsonText(Object.fromEntries(servers)), fill: 'strings' },
      ...(project ? [project] : []),
      ...(headless && policy.hooks.stop?.length ? [{ path: paths.toolHook, program: 'tool-hook' as const }] : []),
      ...(reopening && opening ? [{ path: reopening.file, contents: opening }] : []),
    ],
    gaps: gapsOf(launch, model),
    needsHooks: true,
  };
}

function planProject({ project, place }: Launch): { path: string; contents: string } | undefined {
  if (!project || project.agents.length + project.commands.length === 0) return undefined;
  const definitions: ProjectDefinitions = {
    agent: Object.fromEntries(
      project.agents.map(({ name, fields, body }) => [name, { ...fields, ...(body && { prompt: body }) }]),
    ),
    command: Object.fromEntries(
      project.commands.map(({ name, fields, body }) => [name, { ...fields, template: body }]),
    ),
  };
  return { path: stagePaths(place).file('project.json'), contents: jsonText(definitions) };
}

function withProvider(model: string): string {
  if (model.includes('/')) return model.replace(/^openai-codex\//, 'openai/');
  if (model.startsWith('claude-')) return `anthropic/${model}`;
  if (model.startsWith('gpt-')) return `openai/${model}`;
  throw new WorkforceError('unknown-model', `OpenCode needs the provider of the model "${model}"`, {
    hint: 'Pass --model <provider>/<model>. `opencode models` lists them.',
  });
}

function mcpEntry(server: McpServerSpec): object {
  if (server.type === 'stdio') {
    return { type: 'local', command: [server.command, ...(server.args ?? [])], environment: server.env };
  }
  const hasLogin = Object.keys(server.headers ?? {}).some((name) => name.toLowerCase() === 'authorization');
  return { type: 'remote', url: server.url, headers: server.headers, ...(hasLogin && { oauth: false }) };
}

function gapsOf({ place, policy, headless, settings }: Launch, model: string | undefined): Gap[] {
  const gaps: Gap[] = [];
  if (policy.mode === 'auto')
    gaps.push({ field: 'permissions.mode', message: 'OpenCode has no auto mode, so it uses acceptEdits' });
  if (!model && settings.reasoning)
    gaps.push({ field: 'harnessSettings.reasoning', message: 'OpenCode applies it only to a model that is named' });
  const hasPlugins = ['plugin', 'plugins'].some((name) => existsSync(join(place.projectRoot, '.opencode', name)));
  if (!place.sandboxed && hasPlugins) {
    gaps.push({ field: 'mount', message: "with no sandbox, OpenCode runs the code in the project's .opencode folder" });
  }
  if (!headless && policy.allow.some(({ tool, subject }) => tool === 'WebFetch' && subject)) {
    gaps.push({
      field: 'permissions.allow',
      message: 'OpenCode cannot allow WebFetch by domain, so it asks each time',
    });
  }
  return gaps;
}
