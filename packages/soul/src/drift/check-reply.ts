import type { DriftRules } from '@agentworkforce/workload-router';
import { collapseWhitespace } from '../prompt/lines.js';
import { normalizeWords } from '../state/bounds.js';
import type { Matcher } from './patterns.js';

/** One rule violation in a reply. */
export interface DriftFinding {
  rule: keyof DriftRules;
  /** Description of the rule, shown to the model and the user. */
  expected: string;
  evidence: string;
}

/** A finding, `true` if the rule passed, or `undefined` if it cannot be evaluated on this reply. */
type RuleOutcome = DriftFinding | true | undefined;

/** Language detection is unreliable below this letter count. */
const MIN_LETTERS = 60;
const SAMPLE_CHARACTERS = 600;
/** The expected language passes if its accuracy is at least this fraction of the best candidate's. */
const MIN_ACCURACY_RATIO = 0.8;
const LATIN_SCRIPT = 'de en es fi fr hu it nl no pl pt ro sv tr'.split(' ');

/** Returns the number of `rules` that could be evaluated on `reply`, and the violations. */
export async function checkReply(
  reply: string,
  rules: DriftRules,
  match: Matcher,
): Promise<{ judged: number; findings: DriftFinding[] }> {
  const prose = stripCodeBlocks(reply);
  const outcomes = [
    ...(rules.mustMatch ?? []).map((rule): RuleOutcome => {
      const matchedText = match(rule);
      if (matchedText === undefined) return undefined;
      return (
        matchedText !== null || {
          rule: 'mustMatch',
          expected: `match /${rule}/`,
          evidence: `no match in ${quoteExcerpt(reply)}`,
        }
      );
    }),
    ...(rules.mustNotMatch ?? []).map((rule): RuleOutcome => {
      const matchedText = match(rule);
      if (matchedText === undefined) return undefined;
      return (
        matchedText === null || {
          rule: 'mustNotMatch',
          expected: `not match /${rule}/`,
          evidence: `it has ${quoteExcerpt(matchedText)}`,
        }
      );
    }),
    checkSections(prose, rules.requiredSections ?? []),
    checkLength(prose, rules),
    rules.validJson ? checkJson(reply) : undefined,
    rules.language ? await checkLanguage(prose, rules.language) : undefined,
  ].filter((outcome) => outcome !== undefined);
  return { judged: outcomes.length, findings: outcomes.filter((outcome) => outcome !== true) };
}

function stripCodeBlocks(reply: string): string {
  let fence: string | undefined;
  const proseLines = reply.split(/\r?\n/).filter((line) => {
    const fenceMarker = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line.slice(0, 200))?.[1];
    if (fence === undefined) fence = fenceMarker;
    else if (fenceMarker?.startsWith(fence)) fence = undefined;
    return fenceMarker === undefined && fence === undefined;
  });
  return proseLines.join('\n');
}

/** A heading is a line that starts with `#`, with bold text, or with a label and a colon. */
function checkSections(prose: string, required: string[]): RuleOutcome {
  if (required.length === 0) return undefined;
  const headings = prose.split('\n').flatMap((line) => {
    const [, ...texts] = /^(?:#{1,6} (.+)|(?:\d+\. )?\*\*(.+?)\*\*|([^:]+):)/.exec(line.trim().slice(0, 200)) ?? [];
    const text = texts.find(Boolean);
    return text ? `${normalizeWords(text).replace(/^\d+ /, '')} ` : [];
  });
  let startIndex = 0;
  for (const name of required) {
    const isMatchingHeading = (heading: string): boolean =>
      heading.startsWith(`${normalizeWords(name).replace(/^\d+ /, '')} `);
    startIndex = headings.findIndex((heading, index) => index >= startIndex && isMatchingHeading(heading)) + 1;
    if (startIndex > 0) continue;
    const evidence = `"${name}" is ${headings.some(isMatchingHeading) ? 'out of order' : 'missing'}`;
    return { rule: 'requiredSections', expected: `have these headings, in order: ${required.join(', ')}`, evidence };
  }
  return true;
}

function checkLength(prose: string, { minWords, maxWords }: DriftRules): RuleOutcome {
  if (minWords === undefined && maxWords === undefined) return undefined;
  // Chinese and Japanese have no word separators, so each character counts as a word.
  const tokens = prose.match(/[\u3040-\u30ff\u3400-\u9fff]|[^\s\u3040-\u30ff\u3400-\u9fff]+/g) ?? [];
  const words = tokens.filter((piece) => /[\p{L}\p{N}]/u.test(piece)).length;
  const evidence = `it has ${words}`;
  if (words < (minWords ?? 0)) return { rule: 'minWords', expected: `have at least ${minWords} words`, evidence };
  return words <= (maxWords ?? words) || { rule: 'maxWords', expected: `have at most ${maxWords} words`, evidence };
}

function checkJson(reply: string): RuleOutcome {
  try {
    JSON.parse(reply);
    return true;
  } catch {
    return {
      rule: 'validJson',
      expected: 'be one JSON value and nothing else',
      evidence: `it is ${quoteExcerpt(reply)}`,
    };
  }
}

async function checkLanguage(prose: string, language: string): Promise<RuleOutcome> {
  const words = prose
    .slice(0, 4000)
    .replace(/`[^`\n]*`/g, ' ')
    .split(/\s+/);
  // Strip paths, identifiers, acronyms and punctuation: the detector classifies table pipes as Hindi, for example.
  const text = words
    .filter((word) => !/\w[/\\_.]\w|[A-Z]{2}/.test(word))
    .join(' ')
    .replace(/[^\p{L}\p{M}'’]+/gu, ' ');
  // A CJK character counts as four letters.
  const letters = (text.match(/\p{L}/gu)?.length ?? 0) + 3 * (text.match(/[\u3040-\ud7af]/g)?.length ?? 0);
  if (letters < MIN_LETTERS) return undefined;
  const { detectAll } = await import('tinyld/light');
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const isLatin = !/[\u0370-\u1dff\u3040-\ud7af]/.test(sample);
  const candidates = detectAll(sample).filter(({ lang }) => !isLatin || LATIN_SCRIPT.includes(lang));
  const [best] = candidates;
  if (!best) return undefined;
  if (candidates.some(({ lang, accuracy }) => lang === language && accuracy >= best.accuracy * MIN_ACCURACY_RATIO))
    return true;
  return {
    rule: 'language',
    expected: `be in the language "${language}"`,
    evidence: `it reads as "${best.lang}": ${quoteExcerpt(text)}`,
  };
}

function quoteExcerpt(text: string): string {
  const line = collapseWhitespace(text.slice(0, 1000));
  return `"${line.length > 120 ? `${line.slice(0, 120)}…` : line}"`;
}
