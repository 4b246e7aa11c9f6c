import type { LaunchResult } from '@agentworkforce/session';
import { print, printable, printJson, say } from '../output.js';

/** As `timeout` exits. */
const TIMED_OUT = 124;

/** Prints a headless run's answer, and returns the exit code that goes with it. */
export function printResult(result: LaunchResult, json: boolean | undefined, more: object = {}): number {
  const { status, output, usage, costUsd, costEstimated, durationMs, sessionId, changedFiles, denials } = result;
  const { error, warnings, exitCode, settlement, personaChanges } = result;
  if (json) {
    const spent = { usage, costUsd, costEstimated, durationMs };
    printJson({
      status,
      output,
      ...spent,
      sessionId,
      changedFiles,
      denials,
      error,
      warnings,
      settlement,
      personaChanges,
      ...more,
    });
  } else {
    for (const { tool, input } of denials) say(`refused: ${tool}(${input})`);
    if (output) print(process.stdout.isTTY ? printable(output) : output);
  }
  if (status === 'completed') return 0;
  return status === 'timeout' ? TIMED_OUT : exitCode || 1;
}
