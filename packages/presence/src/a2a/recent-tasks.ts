import type { ListTasksRequest, ListTasksResponse, Task } from '@a2a-js/sdk';
import { InMemoryTaskStore, type ServerCallContext, type TaskStore } from '@a2a-js/sdk/server';

export const MAX_STORED_TASKS = 200;

/** Stores recent and running tasks. The SDK's in-memory store never evicts, so it would grow without bound. */
export class RecentTaskStore implements TaskStore {
  readonly #tasks = new Map<string, Task>();
  readonly #isRunning: (id: string) => boolean;

  constructor(isRunning: (id: string) => boolean) {
    this.#isRunning = isRunning;
  }

  async load(id: string): Promise<Task | undefined> {
    return structuredClone(this.#tasks.get(id));
  }

  async save(task: Task): Promise<void> {
    this.#tasks.delete(task.id);
    this.#tasks.set(task.id, structuredClone(task));
    for (const id of this.#tasks.keys()) {
      if (this.#tasks.size <= MAX_STORED_TASKS) return;
      if (!this.#isRunning(id)) this.#tasks.delete(id);
    }
  }

  async list(request: ListTasksRequest, context: ServerCallContext): Promise<ListTasksResponse> {
    const store = new InMemoryTaskStore();
    for (const task of this.#tasks.values()) await store.save(task, context);
    return store.list(request, context);
  }
}
