import { expect, test } from 'vitest';
import { Json5Text } from '../src/openclaw/json5-text.js';

const SEPARATORS = ['', ' ', '\n  ', '\r\n\t', ' // a, }\n', ' /* b, { */ '];

test('adding and removing a key preserves comments, commas and line breaks', () => {
  const layouts = SEPARATORS.flatMap((a) =>
    SEPARATORS.flatMap((b) => ['', ','].map((comma) => `\ufeff{${a}x: '😀'${b},${a}"y": 2${b}${comma}${a}}`)),
  );
  const listComments = (text) => text.match(/\/\/ a|\/\* b/g);
  for (const text of layouts) {
    const file = new Json5Text('a.json5', text);
    file.set(['new', 'deep'], '3');
    expect(file.value([]), text).toEqual({ x: '😀', y: 2, new: { deep: 3 } });
    file.remove(['new', 'deep'], 0);
    expect(file.text).toBe(text);
    for (const [key, rest] of Object.entries({ x: { y: 2 }, y: { x: '😀' } })) {
      const edited = new Json5Text('a.json5', text);
      edited.remove([key], 0);
      expect([edited.value([]), listComments(edited.text)], text).toEqual([rest, listComments(text)]);
    }
  }
});
