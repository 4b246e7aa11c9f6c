import { WorkforceError } from '../errors.js';
import type { PersonaSelection, PersonaSkill } from '../persona.js';
import type { Harness } from '../vocabulary.js';
import { localSource, parseSkillSource, SKILL_SOURCE_FORMS, type SkillSource, type SkillSourceKind } from './source.js';

/** Where each harness looks for a repository's skills. */
export const HARNESS_SKILL_TARGETS: Record<Harness, { asFlag: string; dir: string }> = {
  claude: { asFlag: 'claude', dir: '.claude/skills' },
  codex: { asFlag: 'codex', dir: '.agents/skills' },
  opencode: { asFlag: 'opencode', dir: '.agents/skills' },
};

const COPY_FROM_NPM = [
  't=$(mktemp -d)',
  `trap 'rm -rf "$t"' EXIT`,
  'npm pack --ignore-scripts --silent --pack-destination "$t" -- "$2"',
  'tar -xzf "$t"/*.tgz -C "$t"',
  'f=$(find "$t" -path "*/$3/SKILL.md" | sort | head -n 1)',
  '[ -n "$f" ]',
  'mkdir -p -- "$1"',
  'cp -R -- "${f%/*}/." "$1"',
].join(' && ');

export interface SkillInstall {
  skillId: string;
  source: string;
  sourceKind: SkillSourceKind;
  packageRef: string;
  harness: Harness;
  installCommand: string[];
  installedDir: string;
  installedManifest: string;
  cleanupPaths: string[];
}

export interface SkillMaterializationPlan {
  harness: Harness;
  sessionInstallRoot?: string;
  installs: SkillInstall[];
}

export interface MaterializeOptions {
  /** Installs into this folder, as a plugin for Claude Code's `--plugin-dir`, and not into the working folder. */
  installRoot?: string;
}

/** How to install skills for a harness. It runs nothing and touches no file. */
export function materializeSkills(
  skills: readonly PersonaSkill[],
  harness: Harness,
  { installRoot }: MaterializeOptions = {},
): SkillMaterializationPlan {
  if (installRoot !== undefined && harness !== 'claude') {
    throw new WorkforceError('unsupported', `installRoot makes a Claude Code plugin, which ${harness} cannot load`);
  }
  return {
    harness,
    ...(installRoot !== undefined && { sessionInstallRoot: installRoot }),
    installs: skills.map((skill) => planInstall(skill, harness, installRoot)),
  };
}

export function materializeSkillsFor(
  selection: PersonaSelection,
  options?: MaterializeOptions,
): SkillMaterializationPlan {
  return materializeSkills(selection.skills, selection.runtime.harness, options);
}

/** The shell command that carries a plan out. */
export function installScript({ installs, sessionInstallRoot: root }: SkillMaterializationPlan): string {
  const steps = installs.map((install) => shellLine(install.installCommand));
  if (root === undefined) return steps.join(' && ') || ':';
  const scaffold = [
    shellLine(['mkdir', '-p', '--', root]),
    shellLine(['cd', '--', root]),
    'mkdir -p .claude-plugin .claude/skills',
    'ln -sfn .claude/skills skills',
    `echo '{"name":"persona"}' > .claude-plugin/plugin.json`,
  ];
  return `(${[...scaffold, ...steps].join(' && ')})`;
}

/** The shell command that removes what a plan installed. An installer's lock file stays. */
export function cleanupScript({ installs, sessionInstallRoot: root }: SkillMaterializationPlan): string {
  const scaffold = root === undefined ? [] : [`${root}/.claude-plugin/plugin.json`, `${root}/skills`];
  const paths = [...installs.flatMap((install) => install.cleanupPaths), ...scaffold];
  return paths.length ? shellLine(['rm', '-rf', '--', ...paths]) : ':';
}

/** Quotes arguments for a POSIX shell. */
export function shellLine(args: readonly string[]): string {
  return args.map((arg) => (/^[\w@%+=:,./-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", `'\\''`)}'`)).join(' ');
}

function planInstall(skill: PersonaSkill, harness: Harness, root: string | undefined): SkillInstall {
  const source = skill.path ? localSource(skill.path) : parseSkillSource(skill.source);
  if (!source || /^\.*$/.test(source.name)) {
    throw new WorkforceError('invalid-skill', `unknown skill source "${skill.source}"`, {
      hint: `Use ${SKILL_SOURCE_FORMS}.`,
    });
  }
  const own = `${HARNESS_SKILL_TARGETS[harness].dir}/${source.name}`;
  // The `skills` installer keeps the files in one shared folder and links each harness's folder to it.
  const folders = source.kind === 'skill.sh' ? [...new Set([`.agents/skills/${source.name}`, own])] : [own];
  const paths = folders.map((folder) => (root === undefined ? folder : `${root}/${folder}`));
  const installedDir = paths[0] ?? own;
  const isInPlace = source.kind === 'local' && root === undefined && `/${source.ref}`.endsWith(`/${own}`);
  return {
    skillId: skill.id,
    source: skill.source,
    sourceKind: source.kind,
    packageRef: source.kind === 'skill.sh' ? `${source.ref}#${source.name}` : source.ref,
    harness,
    installCommand: installCommand(source, harness, own),
    installedDir,
    installedManifest: `${installedDir}/SKILL.md`,
    // The source may be the very folder that it would be copied to.
    cleanupPaths: isInPlace ? [] : paths,
  };
}

function installCommand(source: SkillSource, harness: Harness, dir: string): string[] {
  const { kind, ref, name, version, git, pick } = source;
  const { asFlag, dir: skills } = HARNESS_SKILL_TARGETS[harness];
  const spec = version ? `${ref}@${version}` : ref;
  if (kind === 'prpm') return ['npx', '-y', 'prpm', 'install', spec, '--as', asFlag];
  if (kind === 'npm') return ['sh', '-c', COPY_FROM_NPM, 'sh', dir, spec, pick ?? '*'];
  if (kind === 'clawhub') {
    const place = ['--workdir', '.', '--dir', skills, '--no-input'];
    return ['npx', '-y', 'clawhub', ...place, 'install', ref, ...(version ? ['--version', version] : [])];
  }
  if (git) {
    const from = git.revision && ref.startsWith('https://github.com/') ? `${git.url}/tree/${git.revision}` : ref;
    return ['npx', '-y', 'skills', 'add', from, '--skill', name, '-y'];
  }
  const [from, to] = /\.md$/i.test(ref) ? [ref, `${dir}/SKILL.md`] : [`${ref}/.`, `${dir}/.`];
  return ['sh', '-c', '[ "$2" -ef "$3" ] || { mkdir -p -- "$1" && cp -R -- "$2" "$3"; }', 'sh', dir, from, to];
}
