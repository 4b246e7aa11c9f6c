import { getSystemErrorMap } from 'node:util';
import { type Diagnostic, findLocations, isInside } from '@agentworkforce/workload-router';

/** Puts an error from a file system call into words, with a way out when the fault is in our own folder. */
export function describeSystemError({ errno = 0, message, path, dest = path }: SystemError): Diagnostic {
  const cause = getSystemErrorMap().get(errno)?.[1];
  if (!cause || !dest) return { severity: 'error', message };
  const { home } = findLocations('/', process.env);
  const hint = `Sessions and state are kept in ${home}. Mend that, or name another folder in AGENT_WORKFORCE_HOME.`;
  return { severity: 'error', message: `${cause}: ${dest}`, ...(isInside(dest, home) && { hint }) };
}

type SystemError = NodeJS.ErrnoException & { dest?: string };
