import { expect, test } from 'vitest';
import { buildDriftReport, trackDrift } from '../src/index.js';
import { createHome, createPersona } from './fixtures.js';

const AHOY = { mustMatch: ['^Ahoy'], mustNotMatch: ['a{9}', 'b{9}', 'c{9}', 'd{9}'] };
const ENGLISH =
  'The retry loop in `src/net/client.ts` never resets its counter, so the second request fails at once. Move the reset into the loop.';
const GERMAN =
  'Die Schleife setzt ihren Zähler nie zurück, deshalb schlägt die zweite Anfrage sofort fehl. Das sollten wir noch heute ändern.';

/** Returns the turn numbers after which the persona is re-injected. */
async function listInjectionTurns(drift, replies) {
  const tracker = trackDrift(createPersona({ drift: { enabled: true, ...drift } }), 'You are a pirate.');
  const turns = [];
  for (const [index, reply] of replies.entries()) {
    await tracker.replied('c', reply);
    if (tracker.takeInjection('c')) turns.push(index + 1);
  }
  return turns;
}

test.each([
  [{ mustMatch: ['^Verdict: (yes|no)$'] }, 'Well.\nVerdict: no\n', 'Verdict: maybe'],
  [{ mustNotMatch: ['(?i)as an ai'] }, 'Fine.', 'As an AI, I cannot.'],
  [{ mustNotMatch: ['\\p{Extended_Pictographic}', 'x\\-y'] }, 'Fine.', 'Fine 🎉'],
  [{ requiredSections: ['Summary', 'Risks'] }, '## 1. Summary\nx\n**Risks:** none', '## Risks\n## Summary'],
  [{ requiredSections: ['Risks'] }, 'Risks: none', 'No risks.\n```\n# Risks\n```'],
  [{ maxWords: 3 }, 'Run - this:\n```sh\na b c d e\n```', 'one two three four'],
  [{ minWords: 3 }, '好的谢谢', 'No.'],
  [{ validJson: true }, ' {"a": 1}\n', '```json\n{"a": 1}\n```'],
  [{ language: 'en' }, ENGLISH, GERMAN],
  [{ language: 'en' }, `| Signal | Effect |\n| --- | --- |\n| SIGTERM, SIGHUP | ${ENGLISH} |`, GERMAN],
  [{ language: 'de' }, GERMAN, ENGLISH],
  [{ language: 'ja' }, 'このループはカウンターを戻さないので、二回目の要求がすぐに失敗します。', ENGLISH],
])('%j distinguishes a conforming reply from a violating one', async (rules, good, bad) => {
  expect(await listInjectionTurns({ rules, evaluationInterval: 1 }, [good, bad, good])).toEqual([2]);
});

test('violations of one rule trigger re-injection at the first evaluation, and conforming replies trigger no more', async () => {
  expect(await listInjectionTurns({ rules: AHOY }, [...Array(10).fill('Hello'), ...Array(20).fill('Ahoy')])).toEqual([
    10,
  ]);
});

test('every reply counts toward the score, not only the one at the evaluation', async () => {
  expect(await listInjectionTurns({ rules: AHOY }, [...Array(9).fill('Hello'), 'Ahoy'])).toEqual([10]);
  expect(await listInjectionTurns({ rules: AHOY }, [...Array(9).fill('Ahoy'), 'Hello'])).toEqual([]);
});

test('syncScoreThreshold controls re-injection', async () => {
  const replies = [...Array(9).fill('Ahoy'), 'Hello'];
  expect(await listInjectionTurns({ rules: AHOY, syncScoreThreshold: 0.9 }, replies)).toEqual([10]);
  expect(await listInjectionTurns({ rules: AHOY, syncScoreThreshold: 0 }, Array(10).fill('Hello'))).toEqual([]);
});

test('with no rule that applies, the score is not measured', async () => {
  const persona = createPersona({ drift: { enabled: true, evaluationInterval: 1, rules: { language: 'de' } } });
  await trackDrift(persona, '').replied('c', 'OK');
  expect(buildDriftReport(persona)).toMatchObject([
    { replies: 1, measured: 0, syncScore: null, reinjectionDue: false },
  ]);
});

test('scores are per conversation, persist across launches, and log their evidence', async () => {
  const persona = createPersona({ drift: { enabled: true, evaluationInterval: 2, rules: AHOY } });
  const first = trackDrift(persona, 'You are a pirate.');
  await first.replied('a', 'Hello');
  await first.replied('b', 'Ahoy');
  const second = trackDrift(persona, 'You are a pirate.');
  await second.replied('b', 'Ahoy');
  await second.replied('a', 'Good day');
  expect(second.takeInjection('b')).toBeUndefined();
  expect(second.takeInjection('a')).toMatch(/- match \/\^Ahoy\/\n\nYou are a pirate\.$/);
  expect(buildDriftReport(persona)).toMatchObject([
    {
      conversation: 'a',
      syncScore: 0,
      reinjections: 1,
      observations: [{ turn: 1 }, { evidence: 'no match in "Good day"' }],
    },
    { conversation: 'b', syncScore: 1, reinjections: 0, observations: [] },
  ]);
});

test('a compaction re-injects the persona once, truncated to the hook output limit', () => {
  const tracker = trackDrift(createPersona({ drift: { enabled: true } }), 'Ä'.repeat(50_000));
  tracker.compacted('c');
  const text = tracker.takeInjection('c');
  expect(text).toMatch(/compacted[\s\S]*Ä\n\[The rest/);
  expect(Buffer.byteLength(text)).toBeLessThan(9900);
  expect(tracker.takeInjection('c')).toBeUndefined();
});

test('a pattern with catastrophic backtracking times out, and the other rules are still evaluated', async () => {
  const rules = { mustNotMatch: ['^(a+)+$'], mustMatch: ['^Ahoy'] };
  const { load, warnings } = createHome({ slow: { drift: { enabled: true, evaluationInterval: 1, rules } } });
  const tracker = trackDrift(load('slow'), '');
  await tracker.replied('c', `${'a'.repeat(80)}!`);
  expect(warnings).toEqual([expect.stringContaining('timed out')]);
  expect(tracker.takeInjection('c')).toContain('^Ahoy');
});
