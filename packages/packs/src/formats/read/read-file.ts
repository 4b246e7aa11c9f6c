import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type PersonaFile, personaValidator, readDataFile, WorkforceError } from '@agentworkforce/workload-router';
import { type Draft, isTable, type Source } from '../draft.js';
import { readClaude } from './claude.js';
import { isClaudeSettings, readClaudeSettings } from './claude-settings.js';
import { readCleverAgents } from './cleveragents.js';
import { isCodexFile, readCodex } from './codex.js';
import { readOpenClaw } from './openclaw.js';
import { readOpencodeConfig, readOpencodeMarkdown } from './opencode.js';
import { isOpenPersona, readOpenPersona } from './openpersona.js';
import { fileError, readData, readMarkdown } from './syntax.js';

export const AGENT_FILE: RegExp = /\.(md|toml|jsonc?|ya?ml)$/i;
const NOT_AN_AGENT = /^(README|CHANGELOG|CONTRIBUTING|LICEN[CS]E|CLAUDE|AGENTS|SKILL)(\.[\w-]+)?\.md$/i;
const OWN_KEYS = [
  'extends',
  'intent',
  'tiers',
  'systemPrompt',
  'systemPromptAppend',
  'harness',
  'soul',
  'mount',
  'permissions',
  '$schema',
];

/**
 * Tells a file's format, and gives a reader for each agent in it, so that a broken one does not stop the others.
 * `isNamed` says that the user named this very file, which is then taken for an agent on less evidence.
 */
export function agentsIn(source: Source, isNamed: boolean): (() => Draft)[] {
  const { path } = source;
  if (!existsSync(path)) throw fileError({ message: 'no such file', file: path });
  if (basename(path).toUpperCase() === 'SOUL.MD') return [() => readOpenClaw(source)];
  if (/\.md$/i.test(path)) return markdownAgents(source, isNamed);
  if (!AGENT_FILE.test(path)) return [];
  const data = readData(path);
  if (!isTable(data)) return [];
  if (/\.toml$/i.test(path)) return isCodexFile(data) ? readCodex(source, data, isNamed) : [];
  if ('actor' in data || 'argument_presets' in data) return [() => readCleverAgents(source, data)];
  if (isOpenPersona(data)) return [() => readOpenPersona(source, data)];
  if (isNamed && isClaudeSettings(data) && /\.jsonc?$/i.test(path)) return [() => readClaudeSettings(source, data)];
  if ('id' in data)
    return isNamed || basename(dirname(path)) === 'personas' || OWN_KEYS.some((key) => key in data)
      ? [() => readOwn(source)]
      : [];
  return readOpencodeConfig(source, data);
}

function markdownAgents(source: Source, isNamed: boolean): (() => Draft)[] {
  const isDocument = NOT_AN_AGENT.test(basename(source.path));
  const { data, body } = readMarkdown(source.path);
  const inOpencode = /\/\.?opencode\/(agents?|modes?)\//.test(source.path);
  if (isDocument && (!data?.name || /^SKILL/i.test(basename(source.path)))) return [];
  if (!data) return body && (isNamed || inOpencode) ? readOpencodeMarkdown(source, {}, body) : [];
  if (isOpencodeAgent(data, source.path, inOpencode)) return readOpencodeMarkdown(source, data, body);
  const isAgent =
    isNamed ||
    source.path.includes('/.claude/agents/') ||
    ('description' in data && ('name' in data || 'tools' in data));
  return isAgent ? [() => readClaude(source, data, body)] : [];
}

/** The way that tools are limited decides first, since the other reader would not keep those limits. */
function isOpencodeAgent(data: Record<string, unknown>, path: string, inOpencode: boolean): boolean {
  if (isTable(data.tools)) return true;
  if ('tools' in data || 'disallowedTools' in data || 'permissionMode' in data) return false;
  if ('permission' in data || inOpencode) return true;
  return (
    !path.includes('/.claude/') && ('mode' in data || 'temperature' in data || /^[\w-]+\//.test(String(data.model)))
  );
}

function readOwn({ path, root }: Source): Draft {
  const { value, problems } = readDataFile(path, personaValidator);
  if (!value) throw new WorkforceError('invalid-persona', `cannot load ${path}`, { problems });
  const { $schema: _, ...persona } = value;
  const state = join(dirname(path), '../state');
  const isExport = existsSync(join(dirname(path), '../manifest.json')) && existsSync(state);
  return {
    format: 'agentworkforce',
    path,
    persona: persona as PersonaFile,
    notes: [],
    reach: [root],
    stateFolder: isExport ? state : undefined,
  };
}
