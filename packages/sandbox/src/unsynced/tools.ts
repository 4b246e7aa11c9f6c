// What shows that a git-ignored directory belongs to a package manager or a build tool. Its name only selects the rule.

export interface DirectoryRule {
  /** Paths in the directory that only the tool creates. */
  signatures?: string[];
  /** Manifests beside the directory, of tools that use it by default. */
  manifests?: string[];
  /** Matches the `package.json` beside the directory, or the project's, when it uses such a tool. */
  packageJson?: RegExp;
}

const PYTHON_ENVIRONMENT: DirectoryRule = { signatures: ['pyvenv.cfg', 'conda-meta', 'bin/python'] };
const PYTHON_MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];
const GRADLE_MANIFESTS = ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'];
const BUILD_SCRIPT = /"build[\w:-]*"\s*:/;

/** A directory without a rule is always mirrored as dependencies. Its files are still checked one by one. */
export const DEPENDENCY_DIRECTORIES: Map<string, DirectoryRule | undefined> = new Map([
  ['node_modules', undefined],
  ['bower_components', undefined],
  ['.venv', undefined],
  ['venv', PYTHON_ENVIRONMENT],
  ['env', PYTHON_ENVIRONMENT],
  ['.env', PYTHON_ENVIRONMENT],
  [
    'vendor',
    {
      signatures: ['composer/installed.json', 'modules.txt', 'bundle/ruby'],
      manifests: ['composer.json', 'go.mod', 'Gemfile', 'Cargo.toml'],
    },
  ],
  ['Pods', { signatures: ['Manifest.lock'], manifests: ['Podfile'] }],
]);

/** Directories that a tool manages entirely, when the rule matches. Any directory with a `CACHEDIR.TAG` is one. */
export const TOOL_DIRECTORIES: Map<string, DirectoryRule> = new Map([
  ['build', { signatures: ['CMakeCache.txt', 'build.ninja'], manifests: [...GRADLE_MANIFESTS, 'pubspec.yaml'] }],
  ['target', { manifests: ['Cargo.toml', 'pom.xml', 'build.sbt', 'project.clj'] }],
  ['out', { signatures: ['_next', 'CMakeCache.txt', 'build.ninja'], manifests: ['foundry.toml'] }],
  ['dist', { signatures: ['_astro', '_nuxt'] }],
  ['coverage', { signatures: ['lcov.info', 'coverage-final.json', 'clover.xml', '.resultset.json', '.tmp'] }],
  ['htmlcov', { signatures: ['status.json'] }],
  ['.next', { signatures: ['BUILD_ID', 'build-manifest.json'], packageJson: /"next"/ }],
  ['.nuxt', { signatures: ['nuxt.d.ts'], packageJson: /"nuxt"/ }],
  ['.output', { signatures: ['nitro.json'], packageJson: /"(?:nuxt|nitro|nitropack|vinxi|wxt)"/ }],
  ['.svelte-kit', { packageJson: /"@sveltejs\/kit"/ }],
  ['.astro', { packageJson: /"astro"/ }],
  ['.angular', { manifests: ['angular.json'] }],
  ['.turbo', { manifests: ['turbo.json'], packageJson: /"turbo"/ }],
  ['.cache', { signatures: ['clangd'], packageJson: /"(?:gatsby|parcel-bundler|@remix-run\/dev|@strapi\/strapi)"/ }],
  ['.parcel-cache', { packageJson: /"parcel"/ }],
  ['.vite', { signatures: ['deps/_metadata.json'], packageJson: /"vite"/ }],
  ['.npm-cache', { signatures: ['_cacache', '_logs'] }],
  ['.nyc_output', { signatures: ['processinfo'], packageJson: /"(?:nyc|tap)"/ }],
  ['.gradle', { manifests: GRADLE_MANIFESTS }],
  ['.tox', { manifests: ['tox.ini', 'tox.toml', ...PYTHON_MANIFESTS] }],
  ['.nox', { manifests: ['noxfile.py'] }],
  ['__pycache__', {}],
  ['.pytest_cache', {}],
  ['.mypy_cache', {}],
  ['.ruff_cache', {}],
]);

/** Directories that a build writes to, when the rule matches, and that people also put their own files in. */
export const OUTPUT_DIRECTORIES: Map<string, DirectoryRule> = new Map([
  ['dist', { manifests: [...PYTHON_MANIFESTS, '.goreleaser.yaml', '.goreleaser.yml'], packageJson: BUILD_SCRIPT }],
  ['build', { manifests: [...PYTHON_MANIFESTS, 'CMakeLists.txt', 'meson.build'], packageJson: BUILD_SCRIPT }],
  ['out', { manifests: ['next.config.js', 'next.config.mjs', 'next.config.ts'] }],
  ['coverage', { packageJson: /"(?:jest|vitest|nyc|c8|karma)"/ }],
  ['htmlcov', { manifests: PYTHON_MANIFESTS }],
]);

/** A build configuration that names a directory beside it also makes that an output directory. */
export const BUILD_CONFIGURATION: RegExp =
  /^(?:package\.json|tsconfig.*\.json|(?:GNU)?[Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml|.+\.config\.[cm]?[jt]s|deno\.jsonc?|angular\.json|build\.(?:sh|xml|[cm]?[jt]s))$/;

export const CACHE_FILE: RegExp = /(?:\.tsbuildinfo|\.pyc|^\.eslintcache|^\.coverage|^\.DS_Store|^next-env\.d\.ts)$/;
