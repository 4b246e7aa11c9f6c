import { join } from 'node:path';
import type { Launch } from '../adapter.js';
import { stagePaths } from '../paths.js';
import type { ProjectPrompt, StagedFile } from '../plan.js';

interface ProjectPlan {
  args: string[];
  env: Record<string, string>;
  files: StagedFile[];
  deny: string[];
}

/** Stages the project's instructions, commands and subagents, because `--setting-sources user` keeps the originals out. */
export function planClaudeProject({ project, projectInstructions, place }: Launch): ProjectPlan {
  const plan: ProjectPlan = { args: [], env: {}, files: [], deny: [] };
  const paths = stagePaths(place);
  if (projectInstructions) {
    // Subagents get a CLAUDE.md from an added directory, but not the appended system prompt.
    const directory = paths.file('instructions');
    // The imports are expanded already. Claude Code would resolve the rest outside the file rules.
    const contents = projectInstructions.replace(/(?<=^|[\s*_])@(~|\.\.)?\/[^\s`]+/g, '`$&`');
    plan.files.push({ path: join(directory, 'CLAUDE.md'), contents });
    plan.args.push(`--add-dir=${directory}`);
    plan.env.CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD = '1';
    plan.deny.push(`Edit(/${directory}/**)`);
  }
  // A plugin without a manifest takes its directory's name, which prefixes its commands and subagents.
  const plugin = paths.file('project');
  const prompts = (['commands', 'agents'] as const).flatMap((kind) =>
    (project?.[kind] ?? []).map((prompt) => ({
      path: join(plugin, kind, `${prompt.name}.md`),
      contents: formatPrompt(prompt),
    })),
  );
  if (prompts.length > 0) plan.args.push('--plugin-dir', plugin);
  plan.files.push(...prompts);
  return plan;
}

/** JSON values are valid YAML. */
function formatPrompt({ fields, body }: ProjectPrompt): string {
  const lines = Object.entries(fields)
    .filter(([key, value]) => value !== undefined && /^[\w-]+$/.test(key))
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return lines.length > 0 ? `---\n${lines.join('')}---\n${body}\n` : `${body}\n`;
}
