// The one secret detector. Every pattern runs in linear time: a lookbehind anchors it, or its repetitions are bounded.
import { isLiteral, isSecretByName } from './names.js';

export interface SecretMatch {
  start: number;
  end: number;
  /** A noun phrase for messages, such as "a GitHub token". */
  description: string;
  /** The flag, header, parameter or URL part inside the text that names the secret. */
  name?: string;
}

interface Rule {
  description: string;
  /** Has the flags `d` and `g`. The secret is the group `value`, or else the whole match. */
  pattern: RegExp;
  name?: string;
  accepts?(value: string, name: string): boolean;
}

const URL_PASSWORD = /:\/\/[^\s/:@"']*:(?!\d+[?#])(?<value>[^\s/"']+)@/dg;
const URL_PARAMETER = /[?&](?<name>[\w-]+)=(?<value>[^\s&#?"']+)/dg;
const AUTH_SCHEME = /^(Bearer|Basic|Token) +/i;

/** Matches wherever one of `FORMAT_RULES` can, so that most short texts need none of them to be compiled. */
const FORMAT_PREFILTER = /[\w+/.~-]{16}|:\/\//;

/** Secrets that are recognizable in any text, including prose and source code. */
const FORMAT_RULES: Rule[] = [
  {
    description: 'a private key',
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[nr]|[\w-]{1,20}: [\w,. -]{1,80}(?=\r?\n|\\[nr])){0,200}[\w+/]{20}[\w+/=\s\\]*(?:-----END [A-Z ]{0,32}-----)?|\bAGE-SECRET-KEY-1[A-Z\d]{58}/dg,
  },
  { description: 'a GitHub token', pattern: /\b(?:gh[pousr]_[A-Za-z\d]{30}|github_pat_\w{30})[\w-]*/dg },
  { description: 'a GitLab token', pattern: /\bgl(?:pat|rt|dt)-[\w-]{20,}/dg },
  { description: 'an npm token', pattern: /\bnpm_[A-Za-z\d]{36}[\w-]*/dg },
  {
    description: 'an API key',
    pattern:
      /\b(?:sk-(?=[\w-]{0,60}\d)[\w-]{24}|[sr]k_live_\w{16}|AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{30}|SG\.[\w-]{22}\.[\w-]{43}|pypi-AgE[\w-]{50}|dckr_pat_[\w-]{27}|hvs\.[\w-]{90}|(?:phx_|hf_|gsk_|xai-|ntn_|sbp_|shpat_|whsec_|lin_api_|do[opr]_v1_)[A-Za-z\d]{30})[\w-]*/dg,
  },
  { description: 'an AWS key', pattern: /\b(?:AKIA|ASIA)(?![A-Z\d]{9}EXAMPLE)[A-Z\d]{16}\b/dg },
  {
    description: 'a Slack token',
    pattern: /(?:\b(?:xox[abprs]|xapp)-\d[\w-]{10}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{20})[\w-]*/dg,
  },
  { description: 'a Discord webhook', pattern: /discord(?:app)?\.com\/api\/webhooks\/\d+\/(?<value>[\w-]{60,})/dg },
  { description: 'a signed token', pattern: /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/dg },
  { description: 'a password in a URL', pattern: URL_PASSWORD, name: 'password', accepts: looksGenerated },
  {
    description: 'a bearer token',
    pattern: /\bBearer (?<value>[\w+/~-][\w.+/~-]{18,}[\w=])/dg,
    accepts: looksGenerated,
  },
  {
    description: 'a value for a credential',
    pattern:
      /(?:token|secret|password|(?:api|access|secret)[_-]?key)["']? ?[=:] ?["']?(?<value>[A-Za-z\d][\w+/-]{19,}={0,2})(?![\w+/(-]|\.\w)/dgi,
    accepts: looksGenerated,
  },
];

/** Secrets that are recognizable by a name in a URL or a command line. In prose these would match ordinary words. */
const SETTING_RULES: Rule[] = [
  { description: 'a password in a URL', pattern: URL_PASSWORD, name: 'password', accepts: isLiteral },
  {
    description: 'a secret in a URL',
    pattern: URL_PARAMETER,
    accepts: (value, name) => isSecretByName(/(^|-)sig(nature)?$/i.test(name) ? 'secret' : name, value),
  },
  {
    description: 'a value for a credential',
    // The value is one word with no expansion, and is not a path, a host or another flag.
    pattern:
      /(?<![\w-])(?:-{0,2}(?<name>\w[\w-]*)(?:=|: )|--(?<flag>\w[\w-]*) )(?=["']?(?:(?:Bearer|Basic|Token) )?(?<value>(?:[\w+~%][\w.+~%-]{5,512}|[\w+][\w+/!@#^*%~-]{5,512})={0,2})(?![^\s&;'",]))/dg,
    accepts: (value, name) => isSecretByName(name, value),
  },
];

/** Finds secrets by their format, in any text. The matches are in order and do not overlap. */
export function findSecrets(text: string): SecretMatch[] {
  return FORMAT_PREFILTER.test(text) ? mergeMatches(applyRules(text, FORMAT_RULES)) : [];
}

/** Finds secrets by name and by format in a setting: the `value` of the variable, header or flag `name`, if any. */
export function findSettingSecrets(value: string, name: string = ''): SecretMatch[] {
  const whole = findWholeValueSecret(value, name);
  return mergeMatches([...(whole ? [whole] : []), ...applyRules(value, [...SETTING_RULES, ...FORMAT_RULES])]);
}

/** Like `findSettingSecrets`, for a list item such as `--token=value`, `Name: value`, or the value after `--token`. */
export function findArgumentSecrets(argument: string, previousArgument: unknown): SecretMatch[] {
  const [prefix, name = ''] = /^(?:-{1,2}([\w-]+)=(?!=*$)|[\w-]+=(?=[^\s=]\S*$)|[\w-]+: )/.exec(argument) ?? [];
  const flag = /^--([\w-]+)$/.exec(String(previousArgument))?.[1];
  const byFlag = argument.startsWith('-') ? [] : findSettingSecrets(argument, flag);
  if (!prefix) return byFlag;
  const key = name || prefix.replace(/[=: ]+$/, '');
  const byPrefix = findSettingSecrets(argument.slice(prefix.length), key).map((match) => ({
    name: key,
    ...match,
    start: match.start + prefix.length,
    end: match.end + prefix.length,
  }));
  return mergeMatches([...byPrefix, ...byFlag]);
}

/** Finds secrets by format in the file at `path`, and also by name if it is a `.env` file other than an example. */
export function findFileSecrets(path: string, text: string): SecretMatch[] {
  if (!/(^|\/)\.env(\.(?!example|sample|template)[^/]*)?$/.test(path)) return findSecrets(text);
  const assignment: Rule = {
    description: 'a value for a credential',
    pattern: /^(?:export )?(?<name>\w+) *= *["']?(?<value>[^"'\r\n]*)/dgm,
    accepts: (value, name) => isSecret(name, value),
  };
  return mergeMatches(applyRules(text, [assignment, ...FORMAT_RULES]));
}

/** Whether the setting `name` has a literal secret in its `value`. */
export function isSecret(name: string, value: string): boolean {
  return findSettingSecrets(value, name).length > 0;
}

function findWholeValueSecret(value: string, name: string): SecretMatch | undefined {
  // A URL such as TOKEN_URL is public but for its password and parameters. A webhook's path is its secret.
  if (value.includes('://') && !/webhook/i.test(name)) return undefined;
  const start = AUTH_SCHEME.exec(value)?.[0].length ?? 0;
  if (!isSecretByName(name, value.slice(start))) return undefined;
  return { start, end: value.length, description: 'a value for a credential' };
}

/** Separates a generated value from a word or a placeholder. */
function looksGenerated(value: string): boolean {
  const isPlaceholder = /pass|secret|token|example|your|xxxx|12345|abcde|[$<{%]/i.test(value);
  return value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value) && !isPlaceholder;
}

function applyRules(text: string, rules: Rule[]): SecretMatch[] {
  const matches: SecretMatch[] = [];
  for (const { description, pattern, accepts, name: fixedName } of rules) {
    // `matchAll` copies the pattern on each call, which costs more than matching a short text.
    if (text.search(pattern) < 0) continue;
    for (const { groups, indices } of text.matchAll(pattern)) {
      const [start, end] = indices?.groups?.value ?? indices?.[0] ?? [0, 0];
      const name = fixedName ?? groups?.name ?? groups?.flag;
      if (accepts && !accepts(text.slice(start, end), name ?? '')) continue;
      matches.push(name ? { start, end, description, name } : { start, end, description });
    }
  }
  return matches;
}

/** Sorts `matches` and joins those that overlap. Of two that start together, the earlier one gives the description. */
function mergeMatches(matches: SecretMatch[]): SecretMatch[] {
  const merged: SecretMatch[] = [];
  for (const match of matches.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && match.start < last.end) last.end = Math.max(last.end, match.end);
    else merged.push(match);
  }
  return merged;
}
