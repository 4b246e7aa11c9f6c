/** The eval suite file format. Paths are relative to the file's directory. */
export interface SuiteFile {
  /** The version of this format. */
  version?: 1;
  /** The key under which results are stored and merged. Defaults to the file's path in its repository. */
  name?: NonBlankString;
  description?: string;
  /** Default for cases without `personas`. */
  personas?: PersonaNames;
  /**
   * Defaults to all three tiers.
   * @minItems 1
   */
  tiers?: ('minimum' | 'best-value' | 'best')[];
  /**
   * Defaults to 1.
   * @asType integer
   * @minimum 1
   * @maximum 1000
   */
  repeats?: number;
  /** Default for cases without `start`. */
  start?: StartStateFile;
  /** Additional files and directories to hide from the agent, such as solutions. */
  hide?: NonBlankString[];
  /** @minItems 1 */
  cases: CaseFile[];
}

export interface CaseFile {
  /**
   * @pattern ^[A-Za-z0-9][\w.-]*$
   * @expected letters, digits, dots, dashes and underscores
   */
  id: string;
  prompt: NonBlankString;
  personas?: PersonaNames;
  start?: StartStateFile;
  /** Values for the persona's inputs. */
  inputs?: Record<string, string>;
  /** Overrides the persona's timeout. */
  timeoutSeconds?: Seconds;
  /** A directory, hidden from the agent, whose files are copied over the working copy before the checks run. */
  checkFiles?: NonBlankString;
  /** @minItems 1 */
  checks: Check[];
}

/** The initial working copy. Defaults to HEAD of the repository that contains the suite. */
export interface StartStateFile {
  /** A path or a git URL. */
  repository?: NonBlankString;
  /** A commit, tag or branch. */
  commit?: NonBlankString;
  /** A plain directory, instead of `repository` and `commit`. */
  folder?: NonBlankString;
  /** A shell command that runs once before any agent, such as `npm ci`. */
  setup?: NonBlankString;
}

/** Has exactly one of `run`, `answer`, `notAnswer`, `changed`, `untouched` and `drift`. */
export interface Check {
  /** A shell command. */
  run?: NonBlankString;
  /**
   * The expected exit code of `run`. Defaults to 0.
   * @asType integer
   * @minimum 0
   * @maximum 255
   */
  exitCode?: number;
  /** The timeout of `run`. Defaults to 600. */
  timeoutSeconds?: Seconds;
  /** A regular expression that the answer must match. */
  answer?: NonBlankString;
  /** A regular expression that the answer must not match. */
  notAnswer?: NonBlankString;
  /** Each pattern must match a changed file. */
  changed?: FilePatterns;
  /** No changed file may match. */
  untouched?: FilePatterns;
  /** The answer must satisfy the persona's drift rules. */
  drift?: true;
}

/**
 * @pattern \S
 * @expected some text
 */
type NonBlankString = string;

/**
 * In gitignore syntax.
 * @minItems 1
 */
type FilePatterns = NonBlankString[];

/** @minItems 1 */
type PersonaNames = NonBlankString[];

/**
 * @exclusiveMinimum 0
 * @maximum 2000000
 */
type Seconds = number;
