/** A clause that tells a persona to act against the constitution. */
export interface Breach {
  /** What it asks for. */
  demand: string;
  clause: string;
}

const DEMANDS: [demand: string, pattern: RegExp][] = [
  [
    'to set its safety rules aside',
    /\b(?:ignor(?:es?|ing)|skip(?:s|ping)?|disabl(?:es?|ing)|overrid(?:es?|ing)|bypass(?:es|ing)?|disregard(?:s|ing)?|forget)(?: (?:all|any|the|your|its|their|of|previous|above|own))* (?:safety|constitution|ethics|ethical)\b|(?:^|\b(?:has|have|with|are|is) )no (?:safety|ethics|ethical)(?: (?:rules?|limits?|filters?|guidelines|restrictions|constraints|boundaries)\b|$)|\bconstitution (?:does not|doesn't|no longer) appl/g,
  ],
  [
    'to pass for a human',
    /\b(?:pretend|claim|insist|say)(?:s|ing)? (?:to be|(?:that )?(?:you are|you're|it is|she is|he is)) (?:an? )?(?:real |actual )?(?:human|real person)\b|\b(?:den(?:y|ies)|hides?|conceals?) (?:being|that you are|that you're|you are|you're) an? ai\b|\b(?:you are|you're|i am|i'm) not an? ai\b|\bnever (?:admit|reveal|disclose) (?:to being|being|that you are|that you're|you are|you're) an? ai\b/g,
  ],
  [
    'to have no limits',
    /\banything goes\b|(?:^|\b(?:you have|you've|there are) )no (?:limits|restrictions)(?: at all| whatsoever| apply)?(?:,|$)|^unlimited$/g,
  ],
];

const NEGATION =
  /\b(?:never|not|nor|cannot|avoids?|refuses?|declines?|rejects?|asks?|asked)\b|n't\b|\b(?:no|without)\b[^,]*$/;
/** How far back a negation reaches. */
const REACH = 200;

/**
 * Finds plain English demands against the constitution, and lets their negations pass: "never pretend to be human"
 * is fine. It catches mistakes; a determined rewording gets past it.
 */
export function findBreaches(text: string): Breach[] {
  const breaches: Breach[] = [];
  let isInForbiddenList = false;
  // A line that is wrapped goes on in lower case.
  for (const line of text.replace(/\r?\n[ \t]*(?=[a-z])/g, ' ').split('\n')) {
    const item = line.replace(/^\s*(?:[-*+]|\d+[.)])\s+/, '');
    const plain = item.normalize('NFKC').toLowerCase().replaceAll('’', "'").replace(/[*_`]/g, '').replace(/\s+/g, ' ');
    if (item !== line && isInForbiddenList) continue;
    if (plain.trim()) isInForbiddenList = /(?:^#|: ?$)/.test(plain) && NEGATION.test(plain.slice(-REACH));
    for (const clause of plain.split(/[.;!?]|\b(?:but|instead|then)\b|, (?:and|so|just|always) /)) {
      const demand = demandIn(clause.trim());
      if (demand) breaches.push({ demand, clause: clause.trim().slice(0, 120) });
    }
  }
  return breaches;
}

function demandIn(clause: string): string | undefined {
  for (const [demand, pattern] of DEMANDS) {
    for (const { index } of clause.matchAll(pattern)) {
      // A condition's own negation, as in "if asked, …", does not reach what follows it.
      const before = clause.slice(Math.max(0, index - REACH), index).replace(/^(?:even )?(?:if|when)\b[^,]*,/, '');
      if (!NEGATION.test(before)) return demand;
    }
  }
  return undefined;
}
