import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Loopback, serveOnLoopback } from './loopback.js';
import { callFor, delegationFor } from './scripted/calls.js';
import { readRequest } from './scripted/read-request.js';
import type { Call, HarnessName, ModelRequest, Reply, Step } from './scripted/steps.js';
import { STREAMS } from './scripted/write-reply.js';

export { SCRIPTED_USAGE, scriptedUsage } from './scripted/write-reply.js';
export type { HarnessName, ModelRequest, Step };

/** A stand-in for a model's API, at `<url>/<harness>/v1`. Each request of the agent is answered by the next step. */
export interface ScriptedModel extends Loopback {
  /** Replaces the script and forgets earlier requests. After the last step, the model answers "Done.". A `fail` step repeats. */
  play(steps: Step[]): void;
  /** The agent's and its subagents' requests. Side requests, such as for a title, are left out. */
  requests: ModelRequest[];
  /** The side requests. */
  asides: ModelRequest[];
  /** What the harness told the model about a step, which is known by its identity. It throws if there was no result. */
  resultOf(step: Step): string;
}

type Queue = (Step | { ready: Call })[];

export async function scriptedModel(steps: Step[] = []): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  const asides: ModelRequest[] = [];
  const callIds = new Map<unknown, string>();
  const subagents = new Map<string, Queue>();
  let main: Queue = [...steps];

  function nextReply(request: ModelRequest): Reply | Extract<Step, { fail: number } | { hang: true }> {
    // A subagent's steps go by its task, which only its own conversation opens with.
    const task = [...subagents.keys()].findLast((name) => request.conversation.includes(name));
    const queue = (task && subagents.get(task)) || main;
    const written = queue.shift() ?? { text: 'Done.' };
    let step = written;
    while (typeof step === 'function') step = step(request);
    if ('text' in step || 'fail' in step || 'hang' in step) return step;

    const id = `call_${randomBytes(8).toString('hex')}`;
    callIds.set(written, id);
    if ('ready' in step) return { id, ...step.ready };
    if (!('subagent' in step)) return { id, ...callFor(step, request) };
    const name = `Take the delegated steps ${id}.`;
    subagents.set(name, [...step.subagent]);
    const [first, ...rest] = delegationFor(name, request) as [Call, ...Call[]];
    queue.unshift(...rest.map((ready) => ({ ready })));
    return { id, ...first };
  }

  function answer({ url = '', method, headers }: IncomingMessage, body: string, response: ServerResponse): unknown {
    const [, harness, api = ''] = /^\/(\w+)\/.*\/(\w+)(?:\?|$)/.exec(url) ?? [];
    const stream = STREAMS[api];
    if (method !== 'POST' || !stream) return response.writeHead(404).end();
    const request = readRequest(harness as HarnessName, body, headers);
    (isSideRequest(request) ? asides : requests).push(request);
    const reply = isSideRequest(request) ? { text: 'A scripted session' } : nextReply(request);
    if ('hang' in reply) return undefined;
    if ('fail' in reply) {
      // A harness may try again, and gets the same answer.
      main.unshift(reply);
      const error = { type: 'error', error: { type: 'invalid_request_error', message: reply.message } };
      return response.writeHead(reply.fail, { 'content-type': 'application/json' }).end(JSON.stringify(error));
    }
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(stream(reply, request.model));
  }

  return {
    ...(await serveOnLoopback(answer)),
    requests,
    asides,
    play(next) {
      main = [...next];
      requests.length = 0;
      asides.length = 0;
    },
    resultOf(step) {
      const id = callIds.get(step) ?? '';
      const result = requests.find(({ results }) => results.has(id))?.results.get(id);
      if (result === undefined) throw new Error(`the model got no result for ${JSON.stringify(step) ?? step}`);
      return result;
    },
  };
}

function isSideRequest({ tools, instructions, conversation, headers }: ModelRequest): boolean {
  if (String(headers['x-codex-turn-metadata']).includes('"thread_title"')) return true;
  return tools.length === 0 && /\btitle\b/i.test(instructions + conversation);
}
