import { spawn } from 'node:child_process';
import type { PersonaHook } from '@agentworkforce/workload-router';
import { parseJsonLine } from '../journal.js';

const DEFAULT_TIMEOUT_SECONDS = 60;
const MAX_OUTPUT_LENGTH = 100_000;
/** How long to wait for output after the shell exits. A background child may keep the pipes open. */
const DRAIN_TIMEOUT_MS = 200;
/** The shell's statuses for a command that is not executable or not found. */
const NOT_RUN_STATUSES = [126, 127];

export interface HookResult {
  /** `unfinished`: the command did not start, timed out or was killed. `failed`: it exited with another status. */
  status: 'passed' | 'blocked' | 'ask' | 'failed' | 'unfinished';
  /** The reason, or for `passed` the context for the model. */
  text: string;
}

interface JsonOutput {
  decision?: string;
  reason?: string;
  continue?: boolean;
  stopReason?: string;
  hookSpecificOutput?: { permissionDecision?: string; permissionDecisionReason?: string; additionalContext?: string };
}

/** Runs a hook with the protocol that Claude Code and Codex share, so that a script written for either works as it is. */
export async function runHookCommand(
  { command, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: PersonaHook,
  input: { hook_event_name: string },
  projectRoot: string,
): Promise<HookResult> {
  const env = { ...process.env, AGENTWORKFORCE_PROJECT_DIR: projectRoot, CLAUDE_PROJECT_DIR: projectRoot };
  const child = spawn('/bin/sh', ['-c', command], { cwd: projectRoot, env, detached: true });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (chunk: string) => {
      output[name] = (output[name] + chunk).slice(0, MAX_OUTPUT_LENGTH);
    });
  }
  // A hook need not read its input.
  child.stdin.on('error', () => {}).end(JSON.stringify(input));
  let hasTimedOut = false;
  const timer = setTimeout(() => {
    hasTimedOut = true;
    if (child.pid) process.kill(-child.pid, 'SIGKILL');
  }, timeoutSeconds * 1000);
  const exitCode = await new Promise<number | null>((resolve) => {
    child.on('error', () => resolve(null)).on('close', resolve);
    child.on('exit', (code) => {
      clearTimeout(timer);
      setTimeout(() => resolve(code), DRAIN_TIMEOUT_MS).unref();
    });
  });
  clearTimeout(timer);
  child.stdout.destroy();
  child.stderr.destroy();

  const stderr = output.stderr.trim();
  if (exitCode === 0) return parseOutput(output.stdout.trim(), input.hook_event_name);
  if (exitCode === 2) return { status: 'blocked', text: stderr || 'it gave no reason' };
  if (hasTimedOut) return { status: 'unfinished', text: `it timed out after ${timeoutSeconds} s` };
  const status = exitCode === null || NOT_RUN_STATUSES.includes(exitCode) ? 'unfinished' : 'failed';
  const ending = exitCode === null ? 'it was killed' : `it exited with status ${exitCode}`;
  return { status, text: stderr ? `${ending}: ${stderr.slice(0, 500)}` : ending };
}

function parseOutput(stdout: string, eventName: string): HookResult {
  const json = parseJsonLine<JsonOutput>(stdout);
  if (!json) return { status: 'passed', text: eventName === 'SessionStart' ? stdout : '' };
  const { permissionDecision, permissionDecisionReason, additionalContext } = json.hookSpecificOutput ?? {};
  const reason = String(permissionDecisionReason ?? json.reason ?? json.stopReason ?? 'it gave no reason');
  // After a turn has ended, `continue: false` agrees with stopping.
  const halts = json.continue === false && eventName !== 'Stop';
  if (permissionDecision === 'deny' || json.decision === 'block' || halts) return { status: 'blocked', text: reason };
  if (permissionDecision === 'ask') return { status: 'ask', text: reason };
  return { status: 'passed', text: String(additionalContext ?? '') };
}
