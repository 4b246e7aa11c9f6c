import { createContext, Script } from 'node:vm';
import { driftPattern } from '@agentworkforce/workload-router';

/** Timeout per pattern, and total timeout per reply. */
const TIMEOUTS_MS = { pattern: 250, reply: 1000 };
/** A single timeout may be caused by system load. */
const MAX_TIMEOUT_COUNT = 2;

/** Returns the matched text, `null` for no match, or `undefined` if the pattern timed out. */
export type Matcher = (rule: string) => string | null | undefined;

/**
 * Returns a function that creates one matcher per reply. V8 can interrupt a regex only in a `vm` script with a timeout.
 */
export function createMatcherFactory(onTimeout: (rule: string) => void): (reply: string) => Matcher {
  const script = new Script('pattern.exec(reply)?.[0] ?? null');
  const context = createContext();
  const timeoutCounts = new Map<string, number>();
  return (reply) => {
    const deadline = performance.now() + TIMEOUTS_MS.reply;
    return (rule) => {
      const timeoutCount = timeoutCounts.get(rule) ?? 0;
      if (timeoutCount >= MAX_TIMEOUT_COUNT || performance.now() > deadline) return undefined;
      Object.assign(context, { pattern: driftPattern(rule), reply });
      try {
        return script.runInContext(context, { timeout: TIMEOUTS_MS.pattern });
      } catch {
        timeoutCounts.set(rule, timeoutCount + 1);
        if (timeoutCount === 0) onTimeout(rule);
        return undefined;
      }
    };
  };
}
