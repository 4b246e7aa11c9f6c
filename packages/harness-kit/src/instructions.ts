import { realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { type PersonaSelection, scopeText, WorkforceError } from '@agentworkforce/workload-router';
import ignore from 'ignore';
import type { Adapter } from './adapter.js';
import { promptTemplate } from './inputs.js';
import { isFile, listDirectoriesTo } from './paths.js';
import { isReadRestricted } from './permissions/match.js';
import type { Policy } from './permissions/policy.js';
import type { Gap, PlanRequest } from './plan.js';
import { getInstructionLayout } from './project/components.js';
import { createHiddenPathTest } from './project/hidden-paths.js';
import { type ImportContext, loadInstructionFile } from './project/imports.js';
import {
  loadDirectoryInstructions,
  loadInstructionFiles,
  type ScopedInstructions,
} from './project/instruction-files.js';
import { literal } from './templates.js';
import { readTextIfPresent } from './text-files.js';

type Sidecar = Adapter['sidecar'];

const PROJECT_FILES: Record<Sidecar, string> = { claudeMd: 'CLAUDE.md', agentsMd: 'AGENTS.md' };

export interface InstructionPlan {
  /** The template of the prompt, the root instruction file if the sidecar extends it, then the sidecar. */
  template: string;
  /** The project's instructions, when `projectConfig` loads them. */
  projectText: string;
  scoped?: ScopedInstructions;
  /** Whether any of the project's instructions reach the model. */
  includesProject: boolean;
  gaps: Gap[];
}

export function planInstructions(
  request: PlanRequest,
  adapter: Adapter,
  inputs: Record<string, string>,
  policy: Policy,
): InstructionPlan {
  const { selection, place, project } = request;
  const own = adapter.sidecar;
  const order: Sidecar[] = own === 'claudeMd' ? ['claudeMd', 'agentsMd'] : ['agentsMd', 'claudeMd'];
  const chosen = order.find((name) => selection[`${name}Content`] !== undefined || selection[name] !== undefined);
  const extended = selection[`${chosen ?? own}Mode`] === 'extend' || (!chosen && !place.sandboxed);
  const loadsAll = project?.components.includes('instructions') ?? false;
  const wanted = extended ? order : chosen ? [] : order.filter((name) => reopens(selection, PROJECT_FILES[name]));
  const rootFile = loadsAll ? undefined : wanted.find((name) => isFile(join(place.projectRoot, PROJECT_FILES[name])));

  const context = loadsAll || rootFile ? createImportContext(request, policy) : undefined;
  const rootText = context && rootFile && loadInstructionFile(join(context.root, PROJECT_FILES[rootFile]), context);
  const projectText = context && loadsAll ? loadProjectInstructions(request, adapter, context) : '';
  const prompt = promptTemplate(selection.runtime.systemPrompt, inputs);
  const sidecar = chosen ? sidecarTemplate(selection, chosen, inputs) : '';
  // A persona with no prompt of its own has its inline sidecar as the prompt.
  const parts = [literal(rootText ?? ''), sidecar.trim() === prompt.trim() ? '' : sidecar];
  const loadedPaths = context ? [...context.loadedPaths].map((path) => relative(context.root, path)) : [];
  return {
    template: joinParts([prompt, joinParts(parts, '\n\n---\n\n'), literal(scopeText(selection))], '\n\n'),
    projectText,
    scoped: loadsAll ? { layout: getInstructionLayout(), loadedPaths } : undefined,
    includesProject: context !== undefined,
    gaps: [...new Set(context?.problems)].map((message) => ({
      field: rootFile ? `${rootFile}Mode` : 'projectConfig',
      message,
    })),
  };
}

/** The instructions that apply from the start: those of each directory from the project's root to the working one. */
function loadProjectInstructions(
  { place, project, env }: PlanRequest,
  adapter: Adapter,
  context: ImportContext,
): string {
  const layout = getInstructionLayout();
  const cwd = join(context.root, relative(place.workRoot, place.cwd));
  const inAncestors = listDirectoriesTo('/', dirname(context.root)).flatMap((directory) => {
    // The harness loads the files below its own directory in the user's home as the user's.
    const names = (adapter.ancestorInstructions ?? []).filter((name) => directory !== env.HOME || !name.includes('/'));
    const paths = names.map((name) => join(directory, name)).filter(isFile);
    const sections = loadInstructionFiles(paths, {
      ...context,
      root: directory,
      isHidden: () => false,
      loadedPaths: new Set(),
    });
    return sections.length > 0 ? [`From ${directory}, above the project:`, ...sections] : [];
  });
  const sections = [
    ...inAncestors,
    ...listDirectoriesTo(context.root, cwd).flatMap((directory) =>
      loadDirectoryInstructions(directory, layout, context),
    ),
    ...loadInstructionFiles(
      (project?.instructionFiles ?? []).map((name) => join(context.root, name)).filter(isFile),
      context,
    ),
    ...(project?.instructionTexts ?? []),
  ];
  return sections.length > 0 ? ["# The project's instructions", ...sections].join('\n\n') : '';
}

function createImportContext({ selection, place, hiddenPatterns }: PlanRequest, policy: Policy): ImportContext {
  const root = realpathSync(place.projectRoot);
  const isHidden = createHiddenPathTest(selection, root, hiddenPatterns);
  return {
    root,
    isHidden: (path) => isHidden(path) || isReadRestricted(path, policy),
    loadedPaths: new Set(),
    problems: [],
  };
}

function joinParts(parts: string[], separator: string): string {
  return parts
    .map((part) => part.trimEnd())
    .filter(Boolean)
    .join(separator);
}

function reopens(selection: PersonaSelection, file: string): boolean {
  return ignore()
    .add([file, ...(selection.mount?.ignoredPatterns ?? [])])
    .test(file).unignored;
}

function sidecarTemplate(selection: PersonaSelection, name: Sidecar, inputs: Record<string, string>): string {
  const inline = selection[`${name}Content`];
  if (inline !== undefined) return promptTemplate(inline, inputs);
  const text = readTextIfPresent(selection[name] ?? '');
  if (text !== undefined) return literal(text);
  throw new WorkforceError('missing-sidecar', `${name} names a file that does not exist: ${selection[name]}`);
}
