import { A2A_VERSION_HEADER, AGENT_CARD_PATH, AgentCard, type SendMessageRequest } from '@a2a-js/sdk';
import { UnsupportedOperationError } from '@a2a-js/sdk/errors';
import { DefaultRequestHandler, type ServerCallContext } from '@a2a-js/sdk/server';
import { jsonRpcHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import { requireToken } from './authentication.js';
import type { buildAgentCards } from './card.js';
import type { PersonaExecutor } from './executor.js';
import { RecentTaskStore } from './recent-tasks.js';

const MAX_DEPTH = 64;
const [PARSE_ERROR, INVALID_REQUEST] = [-32700, -32600];

/** Serves the agent card publicly, and JSON-RPC versions 1.0 and 0.3 to callers with `token`. */
export function createRoutes(
  { current, legacy }: ReturnType<typeof buildAgentCards>,
  executor: PersonaExecutor,
  { token, maxRequestBytes }: { token: string; maxRequestBytes: number },
): Express {
  const tasks = new RecentTaskStore((id) => executor.isRunning(id));
  const requestHandler = new SingleMessageRequestHandler(AgentCard.fromJSON(current), tasks, executor);
  return express()
    .disable('x-powered-by')
    .get(`/${AGENT_CARD_PATH}`, (request, response) => {
      // The SDK's route would serialize the security schemes in their in-memory form instead of the wire format.
      const isLegacy = (request.header(A2A_VERSION_HEADER) || '0.3').startsWith('0.');
      response.vary(A2A_VERSION_HEADER).json(isLegacy ? legacy : current);
    })
    .use(requireToken(token), express.json({ limit: maxRequestBytes }), limitDepth)
    .use(jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication, legacyCompat: { enabled: true } }))
    .use(createErrorHandler(maxRequestBytes));
}

/** Rejects a second message to a task. The SDK would pass it to the executor and close the first message's stream. */
class SingleMessageRequestHandler extends DefaultRequestHandler {
  override async sendMessage(
    request: SendMessageRequest,
    context: ServerCallContext,
  ): ReturnType<DefaultRequestHandler['sendMessage']> {
    await this.#checkIsNew(request, context);
    return super.sendMessage(request, context);
  }

  override async *sendMessageStream(
    request: SendMessageRequest,
    context: ServerCallContext,
  ): ReturnType<DefaultRequestHandler['sendMessageStream']> {
    await this.#checkIsNew(request, context);
    yield* super.sendMessageStream(request, context);
  }

  async #checkIsNew({ message, tenant }: SendMessageRequest, context: ServerCallContext): Promise<void> {
    if (!message?.taskId) return;
    // Throws the protocol's not-found error for an unknown id.
    await this.getTask({ id: message.taskId, tenant }, context);
    throw new UnsupportedOperationError('A task accepts one message. To continue, send its contextId and no taskId.');
  }
}

const limitDepth: RequestHandler = (request, _, next) => {
  const isTooDeep = (value: unknown, depth: number): boolean =>
    typeof value === 'object' &&
    value !== null &&
    (depth >= MAX_DEPTH || Object.values(value).some((item) => isTooDeep(item, depth + 1)));
  next(isTooDeep(request.body, 0) ? new Error(`the request is nested more than ${MAX_DEPTH} levels deep`) : undefined);
};

/** Express's default error handler would expose a stack trace. */
function createErrorHandler(maxRequestBytes: number): ErrorRequestHandler {
  return (error: Error & { status?: number }, _request, response, _next) => {
    const { status = 400 } = error;
    const message = status === 413 ? `the request is larger than ${maxRequestBytes} bytes` : error.message;
    const code = error instanceof SyntaxError ? PARSE_ERROR : INVALID_REQUEST;
    response.status(status).json({ jsonrpc: '2.0', id: null, error: { code, message } });
  };
}
