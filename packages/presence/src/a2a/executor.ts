import { randomUUID } from 'node:crypto';
import { Artifact, Message, Task, TaskState } from '@a2a-js/sdk';
import { AgentEvent, type AgentExecutor, type ExecutionEventBus, type RequestContext } from '@a2a-js/sdk/server';
import type { LaunchOptions } from '@agentworkforce/session';
import type { ServedAgent, TaskReport } from './agent.js';
import { readMessage } from './read-message.js';
import { MAX_STORED_TASKS } from './recent-tasks.js';

/** Status updates are stored with the task, so their count and size are limited. The final output is not. */
const PROGRESS_LIMITS = { updates: 200, characters: 2000 };
const STATES: Record<TaskReport['status'], TaskState> = {
  completed: TaskState.TASK_STATE_COMPLETED,
  failed: TaskState.TASK_STATE_FAILED,
  timeout: TaskState.TASK_STATE_FAILED,
  cancelled: TaskState.TASK_STATE_CANCELED,
  rejected: TaskState.TASK_STATE_REJECTED,
};

/** Handles A2A messages: runs a task, or returns the gate's result for an influence message. */
export class PersonaExecutor implements AgentExecutor {
  readonly #agent: ServedAgent;
  readonly #concurrency: number;
  readonly #running = new Map<
    string,
    { contextId: string; abortController: AbortController; done: Promise<unknown> }
  >();
  /** The latest session of each context. */
  readonly #sessions = new Map<string, string>();
  #isClosed = false;

  constructor(agent: ServedAgent, concurrency: number) {
    this.#agent = agent;
    this.#concurrency = concurrency;
  }

  isRunning(taskId: string): boolean {
    return this.#running.has(taskId);
  }

  async execute(request: RequestContext, bus: ExecutionEventBus): Promise<void> {
    const { taskId, contextId, userMessage } = request;
    let prompt: string;
    try {
      const parsedMessage = readMessage(userMessage);
      if ('influence' in parsedMessage)
        return bus.publish(
          AgentEvent.message(
            createReply({ contextId }, { data: await this.#agent.influence(parsedMessage.influence) }),
          ),
        );
      this.#checkCapacity(contextId);
      prompt = parsedMessage.prompt;
    } catch (error) {
      publishSubmittedTask(request, bus);
      return this.#finishTask(request, bus, { status: 'rejected', heldFiles: [], error: (error as Error).message });
    }
    publishSubmittedTask(request, bus);
    const abortController = new AbortController();
    const done = this.#runTask(prompt, request, bus, abortController.signal).then((report) => {
      this.#running.delete(taskId);
      this.#finishTask(request, bus, report);
    });
    this.#running.set(taskId, { contextId, abortController, done });
    await done;
  }

  /** The task becomes cancelled once its harness has exited and its changes are held for review. */
  async cancelTask(taskId: string): Promise<void> {
    this.#running.get(taskId)?.abortController.abort();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { abortController } of this.#running.values()) abortController.abort();
    await Promise.all([...this.#running.values()].map(({ done }) => done));
  }

  #checkCapacity(contextId: string): void {
    if (this.#isClosed) throw new Error('the server is stopping');
    if ([...this.#running.values()].some((task) => task.contextId === contextId))
      throw new Error('a task is already running for this contextId: retry when it has ended');
    if (this.#running.size >= this.#concurrency)
      throw new Error(`the persona is busy (concurrency limit ${this.#concurrency}): retry later`);
  }

  async #runTask(
    prompt: string,
    request: RequestContext,
    bus: ExecutionEventBus,
    signal: AbortSignal,
  ): Promise<Omit<TaskReport, 'taskId'>> {
    const { taskId, contextId } = request;
    let updates = 0;
    const onHarnessEvent: LaunchOptions['onHarnessEvent'] = (event) => {
      if (event.type === 'stderr' || ++updates > PROGRESS_LIMITS.updates) return;
      const text = event.type === 'tool' ? `Using ${event.tool}` : event.text.slice(0, PROGRESS_LIMITS.characters);
      setStatus(request, bus, TaskState.TASK_STATE_WORKING, text);
    };
    setStatus(request, bus, TaskState.TASK_STATE_WORKING);
    try {
      const result = await this.#agent.runTask(prompt, this.#sessions.get(contextId), { signal, onHarnessEvent });
      const { status, sessionId, output, error, denials } = result;
      if (result.conversationId) this.#storeSession(contextId, sessionId);
      const heldFiles = result.changedFiles ?? [];
      const artifacts = {
        answer: output && { text: output, mediaType: 'text/plain' },
        review: { data: { sessionId, heldFiles, denials }, mediaType: 'application/json' },
      };
      for (const [name, part] of Object.entries(artifacts).filter(([, each]) => each)) {
        const artifact = Artifact.fromJSON({ artifactId: name, name, parts: [part] });
        bus.publish(
          AgentEvent.artifactUpdate({
            taskId,
            contextId,
            artifact,
            append: false,
            lastChunk: true,
            metadata: undefined,
          }),
        );
      }
      return { status, sessionId, heldFiles, error };
    } catch (error) {
      return { status: signal.aborted ? 'cancelled' : 'failed', heldFiles: [], error: (error as Error).message };
    }
  }

  #storeSession(contextId: string, sessionId: string): void {
    this.#sessions.delete(contextId);
    this.#sessions.set(contextId, sessionId);
    const [oldest = ''] = this.#sessions.keys();
    if (this.#sessions.size > MAX_STORED_TASKS) this.#sessions.delete(oldest);
  }

  #finishTask(request: RequestContext, bus: ExecutionEventBus, report: Omit<TaskReport, 'taskId'>): void {
    setStatus(request, bus, STATES[report.status], report.error);
    this.#agent.onTask?.({ taskId: request.taskId, ...report });
  }
}

function publishSubmittedTask({ taskId: id, contextId, userMessage }: RequestContext, bus: ExecutionEventBus): void {
  const status = { state: 'TASK_STATE_SUBMITTED', timestamp: new Date().toISOString() };
  bus.publish(AgentEvent.task({ ...Task.fromJSON({ id, contextId, status }), history: [userMessage] }));
}

function setStatus(
  { taskId, contextId }: RequestContext,
  bus: ExecutionEventBus,
  state: TaskState,
  text?: string,
): void {
  const message = text ? createReply({ taskId, contextId }, { text }) : undefined;
  const status = { state, message, timestamp: new Date().toISOString() };
  bus.publish(AgentEvent.statusUpdate({ taskId, contextId, status, metadata: undefined }));
}

function createReply(ids: { contextId: string; taskId?: string }, part: object): Message {
  return Message.fromJSON({ ...ids, messageId: randomUUID(), role: 'ROLE_AGENT', parts: [part] });
}
