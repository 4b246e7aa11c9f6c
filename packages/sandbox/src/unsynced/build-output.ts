import { readdirSync, readFileSync } from 'node:fs';
import { readFileStart } from '../disk/files.js';
import { computeBlobId } from '../disk/hashes.js';
import { getBaseName, listFilesRecursively, lstatIfExists, toDiskPath } from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';
import type { AncestorStore } from '../reconcile/ancestor-store.js';
import { CACHE_FILE } from './tools.js';
import type { ScratchKind } from './zones.js';

/** File types that only a compiler, linker or bundler writes. */
const COMPILED_FILE =
  /\.(?:o|obj|a|so(?:\.\d+)*|dylib|dll|exe|class|rlib|rmeta|wasm|whl|node|gc(?:no|da)|(?:[cm]?[jt]s|css)\.map|py[co]\.\d+)$/;
/** File types that a build packages its output in. */
const PACKAGED_FILE = /(?:\.(?:jar|war|d|egg)|-\d[\w.]*\.(?:tar\.gz|tgz))$/;
const WEB_FILE = /\.(?:[cm]?jsx?|css|html|d\.[cm]?ts)$/;
/** As in `index-BkT3x_9a.js` and `main.3f2a1b9c.css`. */
const CONTENT_HASH = /[.-](?=[\w-]{0,19}[\dA-Z])[\w-]{8,20}\.(?:[cm]?js|css|woff2?|ttf)$/;
/** ELF, and 64-bit and universal Mach-O. */
const EXECUTABLE_MAGIC = ['7f454c46', 'cffaedfe', 'cafebabe'];
const MINIFIED_LINE = /[^\n]{1000}/;
/** Source map comments, and the helpers of tsc, esbuild, webpack and React's JSX transform. */
const GENERATED_CODE =
  /# sourceMappingURL=|"__esModule"|\b__(?:awaiter|decorate|importDefault|commonJS|toESM|toCommonJS|webpack_require__)\b|\/jsx-runtime"/;
/** esbuild and rolldown start each module of a bundle with its path. */
const BUNDLER_COMMENT = /^\s*\/\/(?: |#region )([\w@./-]+\.[cm]?[jt]sx?)$/m;
const COMPILER_WORD =
  /^(?:use|strict|export|declare|function|var|const|void|string|number|boolean|any|unknown|undefined|Promise|readonly|private|script|link|href|src|rel|stylesheet|crossorigin|assets|module|index|css|js)$/;
const MIN_KNOWN_WORD_SHARE = 0.8;
const MAX_INSPECTED_BYTES = 2 ** 26;

/** The extensions of the source files from which a build makes a file of the same base name. */
const SOURCE_EXTENSIONS: [output: RegExp, sources: string[]][] = [
  [/\.(?:d\.[cm]?ts|[cm]?jsx?)$/, ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'vue', 'svelte', 'coffee']],
  [/\.css$/, ['css', 'scss', 'sass', 'less', 'styl']],
  [/\.html$/, ['html', 'md', 'mdx', 'rst', 'pug', 'njk', 'astro']],
];

/** In a directory that a tool manages, these are the files that the tool did not write. */
const DOCUMENT = /\.(?:md|csv|tsv|ipynb|patch|diff|docx|xlsx|pptx|sql|sqlite3?)$/i;
/** In `build` and `target`, which people also use as scratch space. */
const SCRIPT_OR_DATA = /\.(?:py|sh|rb|db|pdf)$/i;
/** What CMake, Ninja, Cargo, Maven and Gradle keep at the top of those two. */
const TOP_LEVEL_BUILD_FILE =
  /^(?:\..*|C(?:Make|Test|Pack|ACHEDIR).*|Makefile|compile_commands\.json|install_manifest\.txt|DartConfiguration\.tcl|.*\.(?:cmake|ninja|h|hpp|pc|jar|war|original))$/;
const TOP_LEVEL_DOCUMENT = /^(?!CMake|CTest|install_manifest|robots).*\.(?:txt|py|sh|pdf|ya?ml)$/i;
const MAX_DOCUMENT_DEPTH = 3;

/** The files of a scratch directory that could be the agent's own. */
export function listCandidateFiles(mirror: string, directory: string, kind: ScratchKind, depth = 1): string[] {
  if (kind !== 'tool') return listFilesRecursively(mirror, directory);
  const entries = ignoreErrors(() => readdirSync(toDiskPath(mirror, directory), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = `${directory}/${entry.name}`;
    if (entry.isDirectory()) return depth < MAX_DOCUMENT_DEPTH ? listCandidateFiles(mirror, path, kind, depth + 1) : [];
    const isShared = /(?:^|\/)(?:build|target)$/.test(path.split('/').slice(0, -depth).join('/'));
    const isUnexpected = isShared ? !TOP_LEVEL_BUILD_FILE.test(entry.name) : TOP_LEVEL_DOCUMENT.test(entry.name);
    const isDocument =
      DOCUMENT.test(entry.name) || (isShared && SCRIPT_OR_DATA.test(entry.name)) || (depth === 1 && isUnexpected);
    return isDocument && !path.endsWith('.pytest_cache/README.md') ? path : [];
  });
}

/** Returns a test of whether a candidate file can be shown to be regenerable. It caches, so it serves one inspection. */
export function createOutputTest(mirror: string, base: AncestorStore): (path: string, kind: ScratchKind) => boolean {
  let contents: Set<string> | undefined;
  let pathsByName: Map<string, string[]> | undefined;
  const listSources = (name: string): string[] => {
    if (!pathsByName) {
      pathsByName = new Map();
      for (const path of base.entries.keys()) {
        if (!pathsByName.has(getBaseName(path))) pathsByName.set(getBaseName(path), []);
        pathsByName.get(getBaseName(path))?.push(path);
      }
    }
    const [output, extensions = []] = SOURCE_EXTENSIONS.find(([pattern]) => pattern.test(name)) ?? [];
    return extensions.flatMap((extension) => pathsByName?.get(name.replace(output as RegExp, `.${extension}`)) ?? []);
  };
  const readText = (path: string): string =>
    (lstatIfExists(toDiskPath(mirror, path))?.size ?? 0) <= MAX_INSPECTED_BYTES
      ? (ignoreErrors(() => readFileSync(toDiskPath(mirror, path), 'latin1')) ?? '')
      : '';
  const isGeneratedText = (path: string): boolean => {
    const text = readText(path);
    const listedName = BUNDLER_COMMENT.exec(text)?.[1];
    return (
      lstatIfExists(toDiskPath(mirror, `${path}.map`)) !== undefined ||
      GENERATED_CODE.test(text) ||
      MINIFIED_LINE.test(text.slice(0, 20_000)) ||
      (listedName !== undefined && listSources(getBaseName(listedName).replace(/\.\w+$/, '.js')).length > 0) ||
      listSources(getBaseName(path)).some((source) => isDerivedFrom(text, readText(source)))
    );
  };
  return (path, kind) => {
    const name = getBaseName(path);
    const file = toDiskPath(mirror, path);
    const stats = lstatIfExists(file);
    if (!stats?.isFile() || stats.size === 0 || COMPILED_FILE.test(name) || CACHE_FILE.test(name)) return true;
    if (kind !== 'unattributed') {
      if (PACKAGED_FILE.test(name) || CONTENT_HASH.test(name)) return true;
      if (EXECUTABLE_MAGIC.includes(readFileStart(file, 4).toString('hex'))) return true;
      if (WEB_FILE.test(name) && isGeneratedText(path)) return true;
    }
    // A copy of one of the project's files, such as a static asset.
    contents ??= new Set([...base.entries.values()].map(({ content }) => content));
    return contents.has(computeBlobId(file));
  };
}

/** Whether nearly all words of `output` are in `source`, or are ones that a compiler adds. */
function isDerivedFrom(output: string, source: string): boolean {
  const listWords = (text: string): string[] => text.match(/[A-Za-z]\w+/g) ?? [];
  const sourceWords = new Set(listWords(source));
  const words = [...new Set(listWords(output))];
  const knownCount = words.filter((word) => sourceWords.has(word) || COMPILER_WORD.test(word)).length;
  return knownCount >= words.length * MIN_KNOWN_WORD_SHARE;
}
