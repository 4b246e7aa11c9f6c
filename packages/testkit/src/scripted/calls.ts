import type { Call, ModelRequest, Step } from './steps.js';

export type ToolStep = Exclude<
  Step,
  { text: string } | { fail: number } | { hang: true } | { subagent: Step[] } | CallableFunction
>;

/** The call with which a real model would take a step on this harness. */
export function callFor(step: ToolStep, request: ModelRequest): Call {
  if ('call' in step) return { name: step.call, input: step.input };
  if (request.harness === 'claude') return claudeCall(step);
  return request.harness === 'codex' ? codexCall(step, request) : opencodeCall(step, request);
}

/** The calls that give a subagent a task and wait for it. */
export function delegationFor(task: string, { harness }: ModelRequest): Call[] {
  const input = { description: 'Delegated steps', prompt: task };
  if (harness === 'claude') {
    return [{ name: 'Agent', input: { ...input, subagent_type: 'general-purpose', run_in_background: false } }];
  }
  if (harness === 'opencode') return [{ name: 'task', input: { ...input, subagent_type: 'general' } }];
  const spawn = { task_name: task.replace(/\W/g, '_').toLowerCase(), message: task, fork_turns: 'none' };
  return [
    { namespace: 'collaboration', name: 'spawn_agent', input: spawn },
    { namespace: 'collaboration', name: 'wait_agent', input: { timeout_ms: 30_000 } },
  ];
}

type SharedStep = Exclude<ToolStep, { call: string }>;

function claudeCall(step: SharedStep): Call {
  if ('shell' in step) return { name: 'Bash', input: { command: step.shell } };
  if ('read' in step) return { name: 'Read', input: { file_path: step.read } };
  if ('write' in step) return { name: 'Write', input: { file_path: step.write, content: step.contents } };
  if ('skill' in step) return { name: 'Skill', input: { skill: `persona:${step.skill}` } };
  return { name: `mcp__${step.mcp}__${step.tool}`, input: step.input ?? {} };
}

function opencodeCall(step: SharedStep, { tools }: ModelRequest): Call {
  if ('shell' in step) return { name: 'bash', input: { command: step.shell, description: 'A scripted command' } };
  if ('read' in step) return { name: 'read', input: { filePath: step.read } };
  if ('skill' in step) return { name: 'skill', input: { name: step.skill } };
  if ('mcp' in step) return { name: `${step.mcp}_${step.tool}`, input: step.input ?? {} };
  if (tools.includes('apply_patch')) return { name: 'apply_patch', input: { patchText: patchOf(step) } };
  return { name: 'write', input: { filePath: step.write, content: step.contents } };
}

function codexCall(step: SharedStep, request: ModelRequest): Call {
  const call = directCodexCall(step, request);
  if (!request.tools.includes('exec')) return call;
  // Newer models get one tool, which runs JavaScript that calls the others.
  const name = call.namespace ? `${call.namespace}__${call.name}` : call.name;
  const script = `const r = await tools.${name}(${JSON.stringify(call.input)}); text(r?.output ?? r?.content?.[0]?.text ?? r);`;
  return { name: 'exec', input: script };
}

function directCodexCall(step: SharedStep, { tools, instructions, raw }: ModelRequest): Call {
  const shell = (cmd: string): Call => ({ name: 'exec_command', input: { cmd, login: false } });
  if ('shell' in step) return shell(step.shell);
  if ('read' in step) return shell(`cat '${step.read}'`);
  if ('skill' in step)
    return shell(`cat '${instructions.match(new RegExp(`/\\S+/${step.skill}/SKILL\\.md`, 'g'))?.at(-1)}'`);
  if ('mcp' in step) {
    // A server whose name the user's configuration has too gets a suffix.
    const plain = `mcp__${step.mcp.replaceAll('-', '_')}`;
    const namespace = raw.includes(`${plain}_persona`) ? `${plain}_persona` : plain;
    return { namespace, name: step.tool, input: step.input ?? {} };
  }
  if (tools.includes('apply_patch') || tools.includes('exec')) return { name: 'apply_patch', input: patchOf(step) };
  return shell(`apply_patch <<'PATCH'\n${patchOf(step)}\nPATCH`);
}

function patchOf({ write, contents }: { write: string; contents: string }): string {
  const lines = contents.replace(/\n$/, '').split('\n');
  return ['*** Begin Patch', `*** Add File: ${write}`, ...lines.map((line) => `+${line}`), '*** End Patch'].join('\n');
}
