import { once } from 'node:events';
import { type ServeOptions, servePersona, type TaskReport } from '@agentworkforce/presence';
import { type Command, InvalidArgumentError } from 'commander';
import { addArgumentFlags, inputPair } from '../launching/flags.js';
import { count, print, say } from '../output.js';
import { parsePositiveInteger } from '../soul/operands.js';
import { addRunFlags, buildRunOptions, type RunFlags } from '../soul/run-flags.js';

type Flags = RunFlags & Omit<ServeOptions, 'trust'> & { input?: string[]; timeout?: number };

export function define(command: Command): void {
  command
    .argument('<persona>', 'an id or an intent, with @best, @best-value or @minimum')
    .option('--host <address>', 'listen address; the default is 127.0.0.1')
    .option('--port <n>', 'the default is 41241, and 0 selects a free port', parsePort)
    .option('--url <url>', 'URL to advertise in the agent card, for use behind a proxy')
    .option('--concurrency <n>', 'maximum number of concurrent tasks; the default is 2', parsePositiveInteger)
    .option('--max-request-bytes <n>', 'maximum request size; the default is 1 MB', parsePositiveInteger)
    .option('--learn', "let tasks change the persona's state, memories and reminders")
    .option('--timeout <seconds>', "timeout per task; the default is the persona's, or 1800", Number);
  addRunFlags(addArgumentFlags(command)).action(
    async (selector: string, { input = [], timeout, json, ...flags }: Flags) => {
      const { signal, ...launchOptions } = buildRunOptions(flags);
      const server = await servePersona(selector, {
        ...flags,
        ...launchOptions,
        inputs: Object.fromEntries(input.map(inputPair)),
        timeoutSeconds: timeout,
        onTask: (report) => (json ? print(JSON.stringify(report)) : say(formatTaskReport(report))),
      });
      const { url, port, tokenFile } = server;
      print(json ? JSON.stringify({ url, port, tokenFile }) : url);
      say(`Serving ${selector}. Callers need the bearer token in ${tokenFile ?? 'AGENTWORKFORCE_A2A_TOKEN'}`);
      if (!signal.aborted) await once(signal, 'abort');
      await server.close();
    },
  );
}

function formatTaskReport({ taskId, status, error, sessionId, heldFiles }: TaskReport): string {
  const held =
    heldFiles.length > 0 && `${count(heldFiles.length, 'file')} held. See: agentworkforce sessions diff ${sessionId}`;
  return [`Task ${taskId}: ${status}`, error, held].filter(Boolean).join('\n  ');
}

function parsePort(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError('Expected 0 to 65535.');
  return Number(value);
}
