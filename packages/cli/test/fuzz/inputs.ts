import fc from 'fast-check';

/** Pieces that mean something to one of the parsers. */
// biome-ignore format: a plain list
const TOKENS = [
  ' ', '\t', '\n', '\r', '\0', 'a', 'A', '1', '-', '_', '.', ',', ':', ';', '/', '\\', '"', "'", '`', '*', '?', '#', '@', '!', '&', '|',
  '=', '$', '%', '~', '<', '>', '(', ')', '[', ']', '{', '}', '\xff', '\ud800', '\ufeff', '\u2028', '😀', 'a ', 'a/', '../', '**/', '*a',
  '://', '?a=', '?a=://', '${A:-', '{env:', '://a:', '/-/tree/', '.a#', '$(', '${', '"$(', '{"a":', '{a: ', '- ', '\na:', '\n a', '\n---', '&a ', '```', '<example>', '{file:', '__proto__', 'env ', 'eyJ', 'sk-',
];

const KEYS = ['__proto__', 'constructor', 'toString', 'length', 'a'];
const ODD = [null, true, 0, -1, 1e308, '', 'a', '*', '../a', ...KEYS, [], [null], [[]], {}, { toString: null }];

/** A sample with a few pieces put in, cut out or overwritten; or, if it is JSON, with a value of another kind. */
export function damaged(samples) {
  const edit = fc.tuple(fc.nat(), fc.nat(6), fc.oneof(fc.constantFrom('', ...TOKENS), fc.string({ unit: 'binary' })));
  const spliced = fc
    .tuple(fc.constantFrom(...samples.map(asText)), fc.noBias(fc.array(edit, { minLength: 1, maxLength: 4 })))
    .map(([sample, edits]) =>
      edits.reduce((text, [place, cut, piece]) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + piece + (cut === 6 ? '' : text.slice(at + cut));
      }, sample),
    );
  const value = fc.oneof(fc.constantFrom(...ODD, ...TOKENS), fc.constantFrom(...ODD), fc.jsonValue({ maxDepth: 2 }));
  const retyped = samples
    .filter((sample) => typeof sample !== 'string')
    .map((sample) =>
      fc
        .tuple(fc.noBias(fc.constantFrom(...placesIn(sample))), value, fc.option(fc.constantFrom(...KEYS), { freq: 2 }))
        .map(([place, other, key]) => asText(replaced(sample, place, () => (key ? { [key]: other } : other)))),
    );
  return fc.oneof(spliced, ...retyped);
}

/** A sample with one piece repeated to this length, between its characters or within one of its strings. */
export function swollen(samples, length) {
  const run = fc.constantFrom(...TOKENS).map((token) => token.repeat(length / token.length));
  const insert = (text, place, piece) =>
    text.slice(0, place % (text.length + 1)) + piece + text.slice(place % (text.length + 1));
  const nested = fc
    .constantFrom(['[', ']'], ['{"a":', '}'])
    .map(([open, close]) => `${open.repeat(length / 8)}1${close.repeat(length / 8)}`);
  const each = samples.flatMap((sample) => {
    const anywhere = fc.tuple(fc.nat(), run).map(([place, piece]) => insert(asText(sample), place, piece));
    if (typeof sample === 'string') return anywhere;
    const place = fc.constantFrom(...placesIn(sample));
    const inString = fc
      .tuple(place, fc.nat(), run)
      .map(([field, at, piece]) => asText(replaced(sample, field, (old) => insert(String(old), at, piece))));
    const deep = fc
      .tuple(place, nested)
      .map(([field, text]) => asText(replaced(sample, field, () => 'DEEP')).replace('"DEEP"', text));
    return [anywhere, inString, inString, deep];
  });
  return fc.noShrink(fc.noBias(fc.oneof(...each)));
}

export function asText(sample) {
  return typeof sample === 'string' ? sample : JSON.stringify(sample);
}

function placesIn(value, path = []) {
  const children = typeof value === 'object' && value ? Object.entries(value) : [];
  return [path, ...children.flatMap(([key, item]) => placesIn(item, [...path, key]))];
}

function replaced(value, [key, ...rest], change) {
  if (key === undefined) return change(value);
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: replaced(value[key], rest, change) });
}
