import { type PublishOptions, publishPack, publishToClawHub, type SkillPublishOptions } from '@agentworkforce/packs';
import { type Command, Option } from 'commander';
import type { Exit } from '../command.js';
import { printJson, say, warn } from '../output.js';
import { printPackCheck } from '../packs/print-check.js';
import { printLines } from '../packs/report.js';

type Flags = PublishOptions & SkillPublishOptions & { to: 'npm' | 'clawhub'; json?: boolean };

export function define(command: Command, exit: Exit): void {
  command
    .argument('[dir or persona]', 'the pack directory, or a persona with --to clawhub')
    .addOption(new Option('--to <registry>', 'where to publish').choices(['npm', 'clawhub']).default('npm'))
    .option('--dry-run', 'check and list the files without publishing')
    .addOption(new Option('--access <who>', 'passed to npm').choices(['public', 'restricted']))
    .option('--otp <code>', 'passed to npm')
    .option('--tag <tag>', 'passed to npm or clawhub')
    .option('--registry <url>', 'passed to npm or clawhub')
    .option('--pack-version <version>', 'passed to clawhub; the default is the next patch')
    .option('--changelog <text>', 'passed to clawhub')
    .option('--json', 'print JSON')
    .action(async (operand: string | undefined, { to, json, ...options }: Flags) => {
      if (to === 'npm' && (options.packVersion || options.changelog))
        command.error('error: --pack-version and --changelog require --to clawhub');
      if (to === 'npm') return exit(await runNpmPublish(operand, options, json));
      if (options.access || options.otp) command.error('error: --access and --otp require --to npm');
      if (!operand) return command.error("error: missing required argument 'persona'");
      await runClawHubPublish(operand, options, json);
    });
}

async function runNpmPublish(dir: string | undefined, options: PublishOptions, json?: boolean): Promise<number> {
  const result = await publishPack(dir, options);
  if (json) printJson(result);
  else {
    printPackCheck(result);
    if (result.valid) printOutcome(`Published ${result.pack}@${result.version}`, result);
  }
  return result.valid ? 0 : 1;
}

async function runClawHubPublish(selector: string, options: SkillPublishOptions, json?: boolean): Promise<void> {
  const result = await publishToClawHub(selector, options);
  if (json) return printJson(result);
  for (const { field, message } of result.notes) warn(`${field}: ${message}`);
  if (result.output.trim()) say(result.output);
  printOutcome(`Submitted ${result.slug} to ClawHub`, result);
}

function printOutcome(successMessage: string, { published, files }: { published: boolean; files: string[] }): void {
  printLines(published ? [successMessage] : ['Would publish:', ...files.map((file) => `  ${file}`)]);
}
