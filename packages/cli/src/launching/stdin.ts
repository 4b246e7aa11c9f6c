import { fstatSync } from 'node:fs';
import { WorkforceError } from '@agentworkforce/workload-router';
import { warn } from '../output.js';

const MAX_PROMPT_BYTES = 16 * 2 ** 20;
/** How long a pipe may stay empty. The command before it in a shell pipeline may need time to start. */
const PIPE_TIMEOUT_MS = 3000;
/** Node and similar runtimes give a child a socket, which they often leave open. They write their input at once. */
const SOCKET_TIMEOUT_MS = 100;

/** `argument` with piped input appended, or stdin alone when `argument` is `-`. */
export async function readPrompt(argument: string): Promise<string> {
  if (argument === '-') return (await readStdin()) ?? '';
  const stats = fstatSync(0);
  if (!stats.isFIFO() && !stats.isSocket() && !(stats.isFile() && stats.size > 0)) return argument;
  const input = await readStdin(stats.isSocket() ? SOCKET_TIMEOUT_MS : PIPE_TIMEOUT_MS);
  if (input === undefined && stats.isFIFO())
    warn(
      `stdin was empty for ${PIPE_TIMEOUT_MS / 1000} s and is not read; pass - as the prompt to wait for it, or redirect it from /dev/null`,
    );
  return input?.trim() ? `${argument}\n\n${input}` : argument;
}

/** Reads to the end. Resolves to undefined when neither data nor the end arrives within `firstByteTimeoutMs`. */
function readStdin(firstByteTimeoutMs?: number): Promise<string | undefined> {
  const { stdin } = process;
  const chunks: Buffer[] = [];
  let byteCount = 0;
  return new Promise((resolve, reject) => {
    // On a busy machine the timer may fire while data is ready, so the event loop polls once more.
    const giveUp = (): void => {
      if (byteCount > 0) return;
      stdin.destroy();
      resolve(undefined);
    };
    const timer = firstByteTimeoutMs ? setTimeout(() => setImmediate(giveUp), firstByteTimeoutMs) : undefined;
    stdin.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      byteCount += chunk.length;
      if (byteCount > MAX_PROMPT_BYTES)
        stdin.destroy(
          new WorkforceError('prompt-too-large', `the prompt is larger than ${MAX_PROMPT_BYTES / 2 ** 20} MB`),
        );
    });
    stdin.on('error', reject).on('end', () => {
      clearTimeout(timer);
      resolve(new TextDecoder().decode(Buffer.concat(chunks)));
    });
  });
}
