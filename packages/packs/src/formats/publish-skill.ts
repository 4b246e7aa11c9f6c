import { join } from 'node:path';
import { soulPersona } from '@agentworkforce/soul';
import { loadCatalog, type Place, resolveSelector } from '@agentworkforce/workload-router';
import { runProgram } from '../fetching/program.js';
import { withTempDirectory } from '../files/temp-directory.js';
import { applyChanges } from '../files/tree.js';
import type { Note } from './draft.js';
import { skillPack } from './write/skill-pack.js';

export interface SkillPublishOptions extends Place {
  /** The default is ClawHub's: 1.0.0, then the next patch. */
  packVersion?: string;
  changelog?: string;
  tag?: string;
  registry?: string;
  /** Lists the files, and starts nothing. */
  dryRun?: boolean;
}

export interface SkillPublication {
  slug: string;
  files: string[];
  notes: Note[];
  published: boolean;
  /** What `clawhub` printed. */
  output: string;
}

/** Hands the persona's skill pack to the `clawhub` program, which holds the user's login. */
export async function publishToClawHub(selector: string, options: SkillPublishOptions = {}): Promise<SkillPublication> {
  const catalog = loadCatalog(options);
  const resolution = resolveSelector(catalog, selector, { survivalPolicy: false });
  const notes: Note[] = [];
  const { name: slug, title, files } = skillPack(resolution, soulPersona(resolution, catalog.locations), notes);
  const result = { slug, files: [...files.keys()].sort(), notes };
  if (options.dryRun) return { ...result, published: false, output: '' };
  const flags = (values: Record<string, string | undefined>): string[] =>
    Object.entries(values).flatMap(([flag, value]) => (value ? `--${flag}=${value}` : []));
  const { packVersion: version, changelog, tag: tags, registry, env = process.env } = options;
  const output = await withTempDirectory((cwd) => {
    applyChanges(join(cwd, slug), files);
    const publish = ['skill', 'publish', join(cwd, slug), ...flags({ slug, name: title, version, changelog, tags })];
    return runProgram('clawhub', ['--no-input', ...flags({ registry }), ...publish], { cwd, env });
  });
  return { ...result, published: true, output };
}
