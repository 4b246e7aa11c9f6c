/** A process that has a file open. */
export interface Holder {
  pid: number;
  command: string;
  /** It has the file open for writing, or holds a lock on it. */
  isWriter: boolean;
}

export function formatHolder({ pid, command }: Holder): string {
  return `it is open in ${command || 'another program'}${pid > 0 ? ` (pid ${pid})` : ''}`;
}
