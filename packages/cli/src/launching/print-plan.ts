import type { StagedFile } from '@agentworkforce/harness-kit';
import type { LaunchPlan } from '@agentworkforce/session';
import { shellLine } from '@agentworkforce/workload-router';
import { print, printable, printDiagnostics, printJson, say, shortPath, warn } from '../output.js';
import { describeConsent } from './consent-prompt.js';

/** The one line that says which persona, tier and model, and why; then whatever will not take effect. */
export function announce(plan: LaunchPlan): void {
  printDiagnostics(plan.warnings);
  say(
    `${plan.persona}@${plan.tier} on ${plan.harness}, model ${plan.model}${plan.modelSource ? ` from ${shortPath(plan.modelSource)}` : ''}${plan.preset ? `, preset ${plan.preset}` : ''} (${plan.rationale})`,
  );
  const omitted = plan.omittedConfig.map(({ component }) => component);
  if (omitted.length > 0) say(`Left out: the project's ${omitted.join(', ')}. Set projectConfig to load them.`);
  for (const { field, message } of plan.gaps) warn(`${field}: ${message}`);
  if (plan.greeting && !plan.headless) say(plan.greeting);
}

export function printPlan(plan: LaunchPlan, flags: { json?: boolean; trust?: boolean }): void {
  announce(plan);
  for (const consent of [plan.consent, plan.projectConsent]) {
    if (!consent || consent.given || flags.trust) continue;
    warn(
      `a launch needs your consent ("agentworkforce trust ${consent.selector ?? plan.persona}" or --trust). ${describeConsent(consent)}`,
    );
  }
  if (flags.json) return void printJson(plan);
  const { sandbox } = plan;
  const sections: Record<string, string[]> = {
    persona: [`${plan.persona}@${plan.tier} from ${plan.source}`],
    command: [shellLine([plan.command, ...plan.args])],
    cwd: [plan.cwd],
    env: Object.entries(plan.env).map(([name, value]) => `${name}=${value}`),
    sandbox: [
      sandbox ? `${sandbox.mirror} (guard: ${sandbox.guard})` : 'none: the harness works in the project itself',
    ],
    hidden: sandbox?.rules.hidden.length ? [sandbox.rules.hidden.join(' ')] : [],
    'read-only': sandbox?.rules.readonly.length ? [sandbox.rules.readonly.join(' ')] : [],
    inherited: plan.inheritedRules.map(({ field, value, source }) => `${field} ${value} (${source})`),
    'left out': plan.omittedConfig.map(({ component, paths }) => `${component} (${paths.join(', ')})`),
    fetches: plan.fetches,
    soul: plan.soulFolder ? [plan.soulFolder] : [],
    files: plan.files.flatMap((file) => describeFile(file, plan.soulFolder !== undefined)),
  };
  const lines = Object.entries(sections).flatMap(([name, values]) =>
    values.map((value, index) => `${(index ? '' : name).padEnd(11)}${value}`),
  );
  print(printable(lines.join('\n')));
}

/** Long files are cut short, but for a compiled prompt, which is to be read nowhere else. `--json` has all whole. */
function describeFile(file: StagedFile, isCompiled: boolean): string[] {
  if ('copyOf' in file) return [`${file.path} (copy of ${file.copyOf})`];
  if ('linkTo' in file) return [`${file.path} (link to ${file.linkTo})`];
  if ('program' in file) return [`${file.path} (our ${file.program})`];
  const shown =
    file.contents.length > 2000 && !(isCompiled && file.fill)
      ? `${file.contents.slice(0, 2000)}… (${file.contents.length} characters)`
      : file.contents;
  return [
    file.path,
    ...shown
      .trimEnd()
      .split(/\r?\n/)
      .map((line) => `  | ${line}`),
  ];
}
