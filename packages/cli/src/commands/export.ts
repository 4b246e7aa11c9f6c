import { EXPORT_FORMATS, type ExportFormat, exportPersona, planExport } from '@agentworkforce/packs/formats/export';
import { type Command, Option } from 'commander';
import { print, printable, printJson, shortPath, warn } from '../output.js';

interface Flags {
  to: ExportFormat;
  out?: string;
  preset?: string;
  profile?: string;
  withState?: boolean;
  overwrite?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<persona>', 'an id or an intent, with @best, @best-value or @minimum')
    .addOption(new Option('--to <format>', 'the format').choices(EXPORT_FORMATS).makeOptionMandatory())
    .option('-o, --out <file>', 'the file or folder to write, or - for stdout; the default is where the harness looks')
    .option('--preset <name>', "for a harness's format, use this preset's arguments")
    .option('--profile <name>', 'the routing profile that chooses the tier')
    .option('--with-state', "put the persona's state and memories in the zip or the skill pack")
    .option('--overwrite', 'replace the files that are in the way')
    .option('--json', 'print JSON')
    .action(async (selector: string, { to, json, ...options }: Flags) => {
      if (options.out === '-') {
        if (json || to === 'zip' || to === 'openpersona')
          command.error('error: --out - prints one text, so it goes with neither --json, a zip nor a skill pack');
        const { content, notes } = await planExport(selector, to, options);
        print(content.toString());
        for (const { field, message } of notes) warn(`${field}: ${message}`);
        return;
      }
      const result = await exportPersona(selector, to, options);
      if (json) return printJson(result);
      for (const { field, message } of result.notes) warn(`${field}: ${message}`);
      for (const file of result.files) print(printable(`Wrote ${shortPath(file)}`));
    });
}
