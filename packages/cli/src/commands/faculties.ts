import { checkFacultyReadiness, listMedia } from '@agentworkforce/soul';
import type { Command } from 'commander';
import { print, printable, printJson, say } from '../output.js';
import { findSoul } from '../soul/operands.js';
import { printTable } from '../table.js';

export function define(command: Command): void {
  command
    .argument('<persona>')
    .option('--json', 'print JSON')
    .action((selector: string, { json }: { json?: boolean }) => {
      const persona = findSoul(selector);
      const faculties = checkFacultyReadiness(persona, process.env).map(({ name, service, fault }) => ({
        name,
        ready: !fault,
        service,
        fault,
      }));
      const media = listMedia(persona);
      if (json) return printJson({ faculties, media });
      if (faculties.length === 0) say(`"${persona.id}" has no faculties.`);
      else {
        const rows = faculties.map(({ name, service = 'this machine', fault }) => [
          name,
          fault ? 'no' : 'yes',
          fault ?? service,
        ]);
        printTable(['FACULTY', 'SET UP', 'DETAIL'], rows);
      }
      if (media.length > 0) print(printable(`\n${media.join('\n')}`));
    });
}
