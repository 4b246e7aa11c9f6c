/** Where an entry was written, and by whom. Entries from 0.1.0 and from imports have none. */
export interface Origin {
  /** The path that the repository had at the time. */
  repository: string;
  author: 'user' | 'agent';
  /** The session in which the agent wrote it. */
  sessionId?: string;
}

/** Returns a copy of JSON `data` for the model or an export. An origin names a path, possibly of another repository. */
export function omitOrigins<T>(data: T): T {
  return JSON.parse(JSON.stringify(data, (key, value) => (key === 'origin' && value?.author ? undefined : value)));
}
