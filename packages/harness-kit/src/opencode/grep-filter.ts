import { isReadRestricted } from '../permissions/match.js';
import type { Policy } from '../permissions/policy.js';

/**
 * Removes the matches in files that a `Read` rule restricts from the output of OpenCode's `grep`, which checks only
 * `searchPath`. The output has a line `<absolute path>:` for each file, followed by its indented matches.
 */
export function filterGrepOutput(output: string, searchPath: string, policy: Policy): string {
  // If an ask rule matches `searchPath` itself, the user has approved this call.
  const effectivePolicy = isReadRestricted(searchPath, policy) ? { ...policy, ask: [] } : policy;
  const [summary = '', ...sections] = output.split(/^(?=\/.*:$)/m);
  const visibleSections = sections.filter(
    (section) => !isReadRestricted(section.slice(0, section.indexOf(':\n')), effectivePolicy),
  );
  if (visibleSections.length === sections.length) return output;
  // The match count in `summary` would reveal whether a restricted file contains the pattern.
  return visibleSections.length === 0 ? 'No files found' : summary.replace(/\d+ /, '') + visibleSections.join('');
}
