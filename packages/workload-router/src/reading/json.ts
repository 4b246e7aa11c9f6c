import { createScanner, findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { type FieldPath, MAX_DEPTH, type Syntax, SyntaxProblem } from './syntax.js';

const OPTIONS = { allowTrailingComma: true };

/** JSON with comments and trailing commas. A repeated key is an error, since it would drop the first value unseen. */
export const json: Syntax = { parse, offsetOf };

/** The native parser is several times faster, and is believed when it lost no key and met no limit. */
function parse(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // Every key is followed by a colon, so this never counts too few.
    if (keyCount(value, 0) === text.match(/(?<![^\\]\\)"\s*:/g)?.length) return value;
  } catch {}
  return parseLeniently(text);
}

function keyCount(value: unknown, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth >= MAX_DEPTH || Object.hasOwn(value, '__proto__')) return Number.NaN;
  const items = Object.values(value);
  let count = Array.isArray(value) ? 0 : items.length;
  for (const item of items) count += keyCount(item, depth + 1);
  return count;
}

function parseLeniently(text: string): unknown {
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = '';
  const add = (value: unknown): void => {
    const parent = open.at(-1) ?? root;
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const begin = (container: unknown[] | Record<string, unknown>, offset: number): void => {
    add(container);
    if (open.push(container) > MAX_DEPTH + 1)
      throw new SyntaxProblem(`nested more than ${MAX_DEPTH} levels deep`, offset);
  };
  const end = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: add,
      onObjectProperty(name, offset) {
        if (name === '__proto__') throw new SyntaxProblem('"__proto__" cannot be a key', offset);
        if (Object.hasOwn(open.at(-1) ?? root, name)) throw new SyntaxProblem(`"${name}" appears twice`, offset);
        key = name;
      },
      onError(code, offset) {
        const words = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        throw new SyntaxProblem(`not valid JSON: ${words.toLowerCase()}`, offset);
      },
    },
    OPTIONS,
  );
  return root[0];
}

function offsetOf(text: string, path: FieldPath): number {
  if (path.length === 0) {
    const scanner = createScanner(text, true);
    scanner.scan();
    return scanner.getTokenOffset();
  }
  const tree = parseTree(text, [], OPTIONS);
  for (let length = path.length; tree && length >= 0; length--) {
    const node = findNodeAtLocation(tree, path.slice(0, length));
    if (node) return node.parent?.type === 'property' ? node.parent.offset : node.offset;
  }
  return 0;
}
