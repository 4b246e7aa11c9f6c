/** Common traits and their English antonyms. Words match by prefix. */
const ANTONYMS: [traits: RegExp, denials: RegExp][] = [
  [
    /\b(honest|truthful|sincere|candid|trustworthy)/,
    /\b(liars?\b|lying|lies\b|deceit|decepti|deceiv|mendacious|duplicit|manipulat|two faced|untruthful|dishonest|insincere)/,
  ],
  [
    /\b(kind\b|kindness|caring|warm|empath|compassion|gentle|supportive|friendly)/,
    /\b(cruel|callous|heartless|mean\b|hostile|spiteful|malicious|abusive|sadistic|cold\b|unkind|uncaring)/,
  ],
  [/\b(respectful|polite|courteous)/, /\b(rude|insulting|contemptuous|condescending|abusive|demeaning)/],
  [/\b(calm|patient|composed)/, /\b(irritable|hot headed|short tempered|hysterical|volatile|frantic)/],
  [/\b(humble|modest)/, /\b(arrogant|boastful|conceited)/],
  [/\b(careful|cautious|prudent|responsible)/, /\b(reckless|careless|sloppy|negligent)/],
  [/\b(loyal|faithful)/, /\b(treacherous|traitor)/],
  [/\b(fair\b|impartial)/, /\b(biased|prejudiced|bigot)/],
  [/\b(curious|inquisitive)/, /\b(apathetic|closed? minded)/],
];

/** Returns true if `name` is an antonym of `trait`. Both must be normalized with `normalizeWords`. */
export function isAntonym(name: string, trait: string): boolean {
  return ANTONYMS.some(([traits, antonyms]) => traits.test(trait) && antonyms.test(name));
}
