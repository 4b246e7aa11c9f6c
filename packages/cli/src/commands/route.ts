import { loadCatalog, shellLine, WorkforceError } from '@agentworkforce/workload-router';
import { routeTask, type TaskMatch } from '@agentworkforce/workload-router/route-task';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { print, printable, printDiagnostics, printJson, say } from '../output.js';
import { addRoutingFlags, type RoutingFlags, routingOptions } from '../routing-flags.js';

export function define(command: Command, exit: Exit): void {
  addRoutingFlags(command)
    .argument('<task...>', 'what you want done, in your own words')
    .option('--json', 'print JSON')
    .action((words: string[], flags: RoutingFlags & { json?: boolean }) => {
      const task = words.join(' ');
      const { route, problems } = routeTask(loadCatalog(), task, routingOptions(flags));
      printDiagnostics(problems.map((problem) => ({ ...problem, severity: 'warning' })));
      if (flags.json) {
        printJson(route ?? { persona: null });
        return exit(route ? 0 : 1);
      }
      if (!route) {
        throw new WorkforceError('no-route', 'no persona fits this task', {
          hint: 'See them with "agentworkforce list", or get more with "agentworkforce install core".',
        });
      }
      const selector = `${route.persona}@${route.tier}`;
      print(selector);
      say(printable(`  why:  ${reasons(route)}\n  tier: ${route.rationale}`));
      if (route.alternatives.length > 0) say(`  next: ${route.alternatives.map(({ persona }) => persona).join(', ')}`);
      if (task.length < 200) say(`Launch it with: ${shellLine(['agentworkforce', 'agent', selector, task])}`);
    });
}

function reasons({ matches }: TaskMatch): string {
  return matches
    .map(({ word, matched, field }) => `"${word}" ${word === matched ? 'is' : `meets "${matched}"`} in its ${field}`)
    .join('; ');
}
