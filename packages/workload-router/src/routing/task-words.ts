import { stemmer } from 'stemmer';

const FILLER =
  'a about add after all also an and any anything are as at be been before but by can could did do does each every ' +
  'for from get has have help how i if in into is it its just let make me my need new no not nothing of on one only ' +
  'or our out own please should so some that the their them then there these this to up us use want was we what ' +
  'when where which who why will with would you your agent persona change changes code file files project work write';

/** Everyday words for the kinds of work that personas are tagged with. */
const RELATED: Record<string, string> = {
  debugging:
    'bug crash throw error exception fail failure broken fix regression hang leak traceback wrong diagnose slow null undefined',
  review: 'audit critique inspect pr diff feedback',
  security: 'vulnerability vulnerable xss csrf injection exploit cve insecure',
  testing: 'spec coverage assertion',
  flake: 'flaky intermittent intermittently sometimes randomly nondeterministic',
  documentation: 'docs doc readme guide tutorial manual docstring typo notes changelog',
  planning: 'design roadmap approach proposal rfc',
  architecture: 'design architect',
  implementation: 'build feature refactor',
  frontend: 'ui css react vue component button page layout form',
  release: 'publish ship deploy changelog',
  analytics: 'metrics funnel retention conversion',
  requirements: 'criteria story stories',
  verification: 'verify confirm',
  discovery: 'discover',
  e2e: 'journey playwright cypress',
};

/** These say what is wrong, which tells more of the work than a word for where it is wrong. */
export const SYMPTOMS: RegExp = /^(bugs?|crash(e[sd]|ing)?|broken|regressions?|hang(s|ing)?|traceback|throws)$/;

export interface Word {
  /** As it was written, in lower case. */
  text: string;
  stem: string;
}

/** Makes a reader of words. It remembers stems, since descriptions repeat their words. */
export function wordReader(): (text: string) => Word[] {
  const filler = new Set(FILLER.split(' '));
  const known = new Map<string, Word>();
  return (text) =>
    (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
      .filter((word) => word.length > 1 && !filler.has(word))
      .map((word) => {
        const found = known.get(word) ?? { text: word, stem: stemmer(word) };
        known.set(word, found);
        return found;
      });
}

/** For a word's stem, the stems of the kinds of work that it points to. */
export function relatedStems(): Map<string, string[]> {
  const related = new Map<string, string[]>();
  for (const [kind, words] of Object.entries(RELATED)) {
    for (const stem of words.split(' ').map(stemmer)) related.set(stem, [...(related.get(stem) ?? []), stemmer(kind)]);
  }
  return related;
}
