import {
  didYouMean,
  parseRule,
  SHARED_TOOLS,
  serverInRules,
  TOOLS_WITH_SUBJECTS,
} from '@agentworkforce/workload-router';

export interface RuleFault {
  reason: string;
  hint?: string;
}

/** Why a rule of `deny` or `only` would not restrict what it seems to. `servers` are the persona's MCP servers. */
export function ruleFault(text: string, servers: string[]): RuleFault | undefined {
  const { tool, subject } = parseRule(text);
  if (/^(shell|terminal|command)$/i.test(tool))
    return { reason: `no tool is called ${tool}`, hint: 'Did you mean "Bash"?' };
  const server = /^mcp__(.+?)(__|$)/.exec(tool)?.[1];
  const misspelt = server ? nearMiss(server, servers.map(serverInRules)) : nearMiss(tool, SHARED_TOOLS);
  if (misspelt) return { reason: `no ${server ? 'server' : 'tool'} is called ${server ?? tool}`, hint: misspelt };
  if (subject === undefined) return undefined;
  if (!TOOLS_WITH_SUBJECTS.includes(tool)) {
    return { reason: `a rule for ${tool} takes nothing in brackets`, hint: `Write "${tool}" to cover every call.` };
  }
  if (tool === 'WebFetch' && !subject.startsWith('domain:')) {
    return { reason: 'a rule for WebFetch names a domain', hint: 'Write it as "WebFetch(domain:example.com)".' };
  }
  if (tool !== 'Bash' && subject.startsWith('!')) {
    return {
      reason: 'a rule cannot make an exception with "!"',
      hint: 'Use permissions.only or mount.readonlyPatterns.',
    };
  }
  return undefined;
}

/** Any other unknown name may be a harness's own tool, or a server that a child persona adds. */
function nearMiss(name: string, known: string[]): string | undefined {
  if (known.includes(name) || name.includes('*')) return undefined;
  return didYouMean(
    name,
    known.filter((other) => Math.abs(other.length - name.length) <= 1),
  );
}
