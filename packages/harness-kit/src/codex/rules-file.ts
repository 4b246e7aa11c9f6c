import { createSettingsError } from '../settings/settings-file.js';

export type RuleValue = string | RuleValue[];

/** A call such as `prefix_rule(pattern = ["git", "push"], decision = "forbidden")`. */
export interface RuleCall {
  name: string;
  positional: RuleValue[];
  named: Map<string, RuleValue>;
}

const TOKEN = /#.*|r?(?:"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*')|\w+|\S/g;
const MAX_DEPTH = 8;
const MAX_LIST_LENGTH = 10_000;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', '\n': '' };

/**
 * Parses the declarative subset of Starlark that Codex `.rules` files use: calls, and variables that hold strings and
 * lists. Anything else, such as a loop, is an error, because the rules that it generates would be missed.
 */
export function parseRulesFile(text: string, path: string): RuleCall[] {
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith('#'));
  const variables = new Map<string, RuleValue>();
  const calls: RuleCall[] = [];
  let index = 0;

  const peekToken = (offset = 0): string => tokens[index + offset]?.[0] ?? '';
  function fail(expected: string): never {
    const lineNumber = text.slice(0, tokens[index]?.index).split('\n').length;
    throw createSettingsError(`${path}:${lineNumber}`, `expected ${expected}; only literal rules are supported`);
  }
  function acceptToken(token: string): boolean {
    if (peekToken() !== token) return false;
    index++;
    return true;
  }
  function parseItems(closing: string, parseItem: () => void): void {
    while (!acceptToken(closing)) {
      parseItem();
      if (!acceptToken(',') && peekToken() !== closing) fail(`"," or "${closing}"`);
    }
  }
  function parseOperand(depth: number): RuleValue {
    if (depth < MAX_DEPTH && acceptToken('[')) {
      const items: RuleValue[] = [];
      parseItems(']', () => items.push(parseValue(depth + 1)));
      return items;
    }
    const value = decodeString(peekToken()) ?? variables.get(peekToken()) ?? fail('a string, a list or a variable');
    index++;
    return value;
  }
  function parseValue(depth: number): RuleValue {
    let value = parseOperand(depth);
    while (acceptToken('+')) {
      const right = parseOperand(depth);
      if (typeof value !== typeof right || value.length + right.length > MAX_LIST_LENGTH)
        fail('two short lists or strings');
      value = typeof value === 'string' ? value + right : [...value, ...right];
    }
    return value;
  }
  function parseArgument(call: RuleCall): void {
    if (peekToken(1) !== '=') return void call.positional.push(parseValue(0));
    const key = peekToken();
    index += 2;
    call.named.set(key, parseValue(0));
  }

  while (index < tokens.length) {
    const name = peekToken();
    if (decodeString(name) !== undefined || name === ';') {
      index++;
      continue;
    }
    if (!/^\w+$/.test(name) || !['(', '='].includes(peekToken(1))) fail('a call or an assignment');
    index++;
    if (acceptToken('=')) {
      variables.set(name, parseValue(0));
      continue;
    }
    index++;
    const call: RuleCall = { name, positional: [], named: new Map() };
    parseItems(')', () => parseArgument(call));
    calls.push(call);
  }
  return calls;
}

function decodeString(token: string): string | undefined {
  const [, raw, , body] = /^(r?)("""|'''|"|')([\s\S]*)\2$/.exec(token) ?? [];
  return raw ? body : body?.replace(/\\([\s\S])/g, (_, next: string) => ESCAPES[next] ?? next);
}
