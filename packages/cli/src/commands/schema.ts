import { personaSchema } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { printJson } from '../output.js';

export function define(command: Command): void {
  command.action(() => printJson(personaSchema));
}
