import { relative, resolve } from 'node:path';
import { EDIT_TOOLS } from '@agentworkforce/workload-router';
import type { ToolCall } from '../permissions/actions.js';
import { checkSessionDirectory, recordDenial } from '../permissions/enforce.js';
import type { Policy } from '../permissions/policy.js';
import { parseShellLine } from '../permissions/shell.js';
import { handleAfterTool, handleBeforeTool, type ToolEvent } from '../persona-hooks/events.js';
import { filterGrepOutput } from './grep-filter.js';
import { APPROVAL_MARKER, findAnswer, type PermissionTable } from './permissions.js';
import { opencodeCalls } from './tool-calls.js';

type Arguments = Record<string, unknown>;

interface Call {
  tool: string;
  sessionID: string;
  callID: string;
}

/** A built-in tool has `output`, and an MCP tool has `content`. */
interface Result {
  output?: string;
  content?: object[];
}

interface ToolHookOptions {
  directory: string;
  policy: Policy;
  journal: string;
  /** The top-level rules, once the `config` hook has run. */
  getPermissions(): PermissionTable;
}

/** The plugin hooks that apply the policy and the persona's hooks to each tool call. */
export function createToolHooks({ directory, policy, journal, getPermissions }: ToolHookOptions): object {
  const contextByCall = new Map<string, string>();
  const toToolEvent = (tool: string, input: Arguments): ToolEvent => {
    const cwd = resolve(directory, tool === 'bash' ? String(input.workdir ?? '') : '');
    return { calls: opencodeCalls(tool, input, Object.keys(policy.servers)).map((call) => ({ ...call, cwd })), input };
  };

  return {
    async 'tool.execute.before'({ tool, sessionID, callID }: Call, { args }: { args: Arguments }): Promise<void> {
      const sessionRefusal = checkSessionDirectory(directory, policy);
      if (sessionRefusal) throw new Error(sessionRefusal);
      const hookContext = { policy, journal, conversationId: sessionID };
      const { verdict, context } = await handleBeforeTool(toToolEvent(tool, args), hookContext);
      if (context) contextByCall.set(callID, context);
      if (!verdict) return;
      if (verdict.decision === 'ask' && promptsNatively(tool, verdict.call, getPermissions(), policy)) return;
      if (verdict.decision === 'ask' && tool === 'bash') {
        args.command = `${APPROVAL_MARKER}; ${args.command}`;
        return;
      }
      recordDenial(journal, callID, verdict.call);
      const prefix = verdict.decision === 'ask' ? 'Blocked: this harness cannot prompt for this call. ' : '';
      throw new Error(prefix + verdict.reason);
    },
    async 'tool.execute.after'(
      { tool, sessionID, callID, args }: Call & { args: Arguments },
      result: Result,
    ): Promise<void> {
      if (tool === 'grep' && result.output)
        result.output = filterGrepOutput(result.output, resolve(directory, String(args.path ?? '')), policy);
      const event = { ...toToolEvent(tool, args), response: result.output ?? result.content };
      const feedback = await handleAfterTool(event, { policy, journal, conversationId: sessionID });
      const text = [contextByCall.get(callID), feedback].filter(Boolean).join('\n\n');
      contextByCall.delete(callID);
      if (!text) return;
      if (result.content) result.content.push({ type: 'text', text });
      else result.output = `${result.output ?? ''}\n\n<system-reminder>\n${text}\n</system-reminder>`;
    },
  };
}

/** Whether OpenCode's own rules are certain to prompt for the call. */
function promptsNatively(
  name: string,
  { tool, subject, cwd }: ToolCall,
  table: PermissionTable,
  policy: Policy,
): boolean {
  if (tool === 'Bash') {
    // OpenCode matches each command's own text, and does not look into a quoted script.
    const commands = /\b((ba|z|da|k)?sh|eval)\b/.test(subject) ? [] : parseShellLine(subject).commands;
    return commands
      .filter(({ words, hasAssignments }) => !hasAssignments && words[0] !== 'cd')
      .map(({ words }) => words.join(' '))
      .some((text) => subject.includes(text) && findAnswer(table, name, text) === 'ask');
  }
  const isFileTool = tool === 'Read' || EDIT_TOOLS.includes(tool);
  const key = EDIT_TOOLS.includes(tool) ? 'edit' : name;
  const path = relative(policy.workRoot, resolve(cwd, subject));
  if (isFileTool && path.startsWith('../')) {
    const answer = findAnswer(table, 'external_directory', resolve(cwd, subject, '../*'));
    if ((answer ?? 'ask') === 'ask') return true;
  }
  return findAnswer(table, key, isFileTool ? path : subject) === 'ask';
}
