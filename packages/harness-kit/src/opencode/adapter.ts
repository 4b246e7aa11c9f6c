import type { Adapter } from '../adapter.js';
import { finishOpencodeEnv } from './environment.js';
import { readOpencodeEvent } from './events.js';
import { planOpencode } from './plan.js';
import { readOpencodeModel, readOpencodeProjectSettings, readOpencodeUserSettings } from './settings.js';

export const opencode: Adapter = {
  title: 'OpenCode',
  npmPackage: 'opencode-ai',
  configPatterns: ['AGENTS.md', 'CLAUDE.md', '.opencode', 'opencode.json', 'opencode.jsonc', '.agents', '.claude'],
  configDirectories: ['.opencode'],
  activePatterns: [
    '**/.opencode/*.json*',
    ...['plugin', 'plugins', 'tool', 'tools'].map((name) => `**/.opencode/${name}`),
  ],
  instructionLayout: { files: ['AGENTS.md'], fallbackFiles: ['CONTEXT.md'] },
  componentPaths: {
    skills: ['.opencode/skill', '.opencode/skills'],
    commands: ['.opencode/command', '.opencode/commands'],
    agents: ['.opencode/agent', '.opencode/agents'],
    hooks: ['.opencode/plugin', '.opencode/plugins'],
  },
  readProjectSettings: readOpencodeProjectSettings,
  readUserSettings: readOpencodeUserSettings,
  readUserModel: readOpencodeModel,
  sidecar: 'agentsMd',
  settings: ['maxOutputTokens', 'temperature'],
  flags: {
    replacing: /^--(pure|attach|agent)(=|$)/,
    leaving: /^(attach|github|pr)$/,
    // Through a server's port, the agent could answer its own prompts.
    loosening: /^(--(auto|yolo|dangerously-skip-permissions|dir|port|hostname|mdns)(=|$)|(acp|serve|web)$)/,
  },
  plan: planOpencode,
  planContinuation: (args, conversationId) => [
    ...args.filter((arg) => !arg.startsWith('--session=')),
    `--session=${conversationId}`,
  ],
  readEvent: readOpencodeEvent,
  finishEnv: finishOpencodeEnv,
};
