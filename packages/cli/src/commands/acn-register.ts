import { type AcnOptions, registerWithAcn } from '@agentworkforce/presence/a2a/acn';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { print, printable, printJson, say, warn } from '../output.js';
import { parsePositiveInteger } from '../soul/operands.js';

export function define(command: Command, exit: Exit): void {
  command
    .argument('<persona>')
    .requiredOption('--endpoint <url>', 'public URL of the served persona')
    .option('--gateway <url>', 'the ACN gateway; the default is social.acn.gateway')
    .option('--trust', "consent to a gateway configured in the project's files")
    .option('--again', 'register a second agent with the same gateway')
    .option('--timeout <seconds>', 'timeout per request; the default is 30', parsePositiveInteger)
    .option('--dry-run', 'print the request, and send nothing')
    .option('--json', 'print JSON')
    .action(
      async (selector: string, { json, timeout, ...options }: AcnOptions & { json?: boolean; timeout?: number }) => {
        const result = await registerWithAcn(selector, { ...options, timeoutSeconds: timeout });
        const { url, body, registration, subnets, notes } = result;
        exit(subnets.some(({ status }) => status === 'failed') ? 1 : 0);
        if (json) return printJson(result);
        for (const { field, message } of notes) warn(`${field}: ${message}`);
        if (registration) {
          print(printable(`Registered as ${registration.agentId}`));
          say(`The API key and the claim URL are in ${registration.keyFile}`);
        } else {
          say(`Would post to ${url}`);
          printJson(body);
        }
        for (const { id, status, error } of subnets) say([`Subnet ${id}`, status, error].filter(Boolean).join(': '));
      },
    );
}
