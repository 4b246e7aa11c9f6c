import { EDIT_TOOLS, type Rule, SHARED_TOOLS } from '@agentworkforce/workload-router';
import { isInside } from '../paths.js';
import { bansTool, type Policy, type PolicyRule } from '../permissions/policy.js';

/**
 * Tools and commands that continue the work outside the sandbox: in another directory, in a worktree that is not
 * synced, in the cloud, or in another session that is not confined.
 */
const SANDBOX_EXITS = [
  'Cd',
  'EnterWorktree',
  'Agent(isolation:worktree)',
  'Agent(isolation:remote)',
  'RemoteTrigger',
  'ListAgents',
  'SendMessage',
];

export function listDeniedRules(policy: Policy): string[] {
  const { deny, offLimits, workRoot, readable, sandboxed } = policy;
  const rules = [...convertRestrictions(deny, policy), ...(sandboxed ? SANDBOX_EXITS : [])];
  if (!offLimits || isInside(offLimits, workRoot) || isInside(offLimits, readable)) return rules;
  return [...rules, `Read(/${offLimits}/**)`, `Edit(/${offLimits}/**)`];
}

/** The rules that Claude Code can express. The hook enforces the others. */
export function convertRestrictions(rules: PolicyRule[], policy: Policy): string[] {
  const converted = rules.flatMap((rule) => {
    // Claude Code has path rules for Read and Edit alone. A `Write` rule from its own settings is widened to `Edit`.
    const isWidened = rule.isNative && rule.tool === 'Write';
    const hasNoPathRule = rule.subject && !isWidened && ['Write', 'NotebookEdit', 'Grep', 'Glob'].includes(rule.tool);
    if (hasNoPathRule || rule.pathSyntax || rule.exceptions?.length) return [];
    if (rule.negations) return [rule.text, ...rule.negations.map((pattern) => `${rule.tool}(${pattern})`)];
    return nativeRules(rule, policy);
  });
  // A repeated negation must stay after every rule that it follows.
  return converted.filter((rule, index) => converted.lastIndexOf(rule) === index);
}

/** Claude Code takes `./x` from the working folder and `/x` from the settings file. A persona means the project's root. */
export function nativeRules({ tool, subject }: Rule, { workRoot }: Policy): string[] {
  if (subject === undefined) return tool === 'Edit' ? EDIT_TOOLS : [tool];
  if (tool === 'Agent') return [`Agent(${subject})`, `Agent(project:${subject})`];
  if (!['Read', 'Edit', 'Write'].includes(tool)) return [`${tool}(${subject})`];
  const isAnchored = /^(?!\/\/|~\/).*\/./.test(subject);
  const path = isAnchored ? `/${workRoot.replace(/[*?[\]]/g, '\\$&')}/${subject.replace(/^\.?\//, '')}` : subject;
  return [`${tool === 'Write' ? 'Edit' : tool}(${path})`];
}

export function offeredTools(policy: Policy, only: Rule[]): string[] {
  if (only.some(({ tool }) => tool.includes('*') && !tool.startsWith('mcp__'))) return ['default'];
  const named = only.map(({ tool }) => tool).filter((tool) => !tool.startsWith('mcp__'));
  return [...new Set([...named, ...SHARED_TOOLS])].filter((tool) => !bansTool(policy, tool));
}
