import { resume } from '@agentworkforce/session';
import { attend } from './attend.js';
import { inputPair } from './flags.js';
import { printResult } from './print-result.js';

export interface ResumeFlags {
  trust?: boolean;
  /** Goes on headless, as `run` does. It needs a prompt. */
  headless?: boolean;
  json?: boolean;
  review?: boolean;
  input?: string[];
}

/** Reopens a session's conversation, and returns the exit code. */
export async function resumeCommand(
  id: string | undefined,
  prompt: string | undefined,
  { trust, headless, json, review, input = [] }: ResumeFlags,
): Promise<number> {
  const options = { prompt, headless, inputs: Object.fromEntries(input.map(inputPair)), ...(review && { review }) };
  const result = await attend((attended) => resume(id, { ...options, ...attended }), {
    trust,
    interactive: !headless,
  });
  return headless ? printResult(result, json) : result.exitCode;
}
