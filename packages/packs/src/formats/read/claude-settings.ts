import { basename } from 'node:path';
import { ruleFault } from '@agentworkforce/harness-kit';
import { convertRule, formatRule } from '@agentworkforce/harness-kit/internal/claude/path-rules';
import { isRuleSyntax } from '@agentworkforce/workload-router';
import { compact, type Draft, isTable, newDraft, nonEmpty, note, type Source } from '../draft.js';
import { readClaudeServer, readPermissionMode } from './claude.js';
import { Fields } from './fields.js';
import { readHooks } from './hooks.js';
import { setEffort, setModel } from './settings.js';

export function isClaudeSettings(data: Record<string, unknown>): boolean {
  return !('id' in data) && ['permissions', 'hooks', 'mcpServers'].some((key) => isTable(data[key]));
}

/** A `settings.json`, `.mcp.json` or `hooks.json` as a persona with no prompt, which others can extend. */
export function readClaudeSettings(source: Source, data: Record<string, unknown>): Draft {
  const fields = new Fields(data);
  const name = basename(source.path)
    .replace(/^\.|\.jsonc?$/gi, '')
    .replaceAll('.', '-');
  const draft = newDraft('claude', source, name);
  const { persona } = draft;
  fields.skip('$schema');
  persona.description = `Imported from ${basename(source.path)}.`;
  setModel(draft, 'claude', fields.text('model'));
  setEffort(draft, 'effortLevel', fields.text('effortLevel'));
  persona.env = fields.textMap('env');
  for (const [server, entry] of fields.table('mcpServers').tables()) readClaudeServer(draft, server, entry);
  const permissions = fields.table('permissions');
  persona.permissions = compact({
    allow: readRules(draft, source, permissions, 'allow'),
    ask: readRules(draft, source, permissions, 'ask'),
    deny: readRules(draft, source, permissions, 'deny'),
    mode: readPermissionMode(draft, permissions.text('defaultMode'), 'permissions.defaultMode'),
  });
  persona.hooks = readHooks(draft, fields.take('hooks'));
  fields.noteRest(draft);
  return draft;
}

/** A persona's paths start at the root of whichever project it runs in. */
function readRules(
  draft: Draft,
  { root, locations }: Source,
  permissions: Fields,
  list: 'allow' | 'ask' | 'deny',
): string[] | undefined {
  const projectRoot = root === locations.userHome ? locations.projectRoot : root;
  const bases = {
    projectRoot,
    home: locations.userHome,
    settingsRoot: root === locations.userHome ? `${root}/.claude` : root,
    cwd: projectRoot,
  };
  const rules = (permissions.texts(list) ?? []).flatMap((text) => {
    const reason = isRuleSyntax(text) ? list !== 'allow' && ruleFault(text, [])?.reason : 'it is not a rule';
    if (!reason) return formatRule(convertRule(text, list, bases));
    note(draft, `permissions.${list}`, `${text} is left out: ${reason}`);
    return [];
  });
  return nonEmpty(rules);
}
