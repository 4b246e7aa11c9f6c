import type { FieldPath } from '@agentworkforce/workload-router';
import {
  type DocumentNode,
  evaluate,
  type MemberNode,
  type ObjectNode,
  parse,
  type ValueNode,
} from '@humanwhocodes/momoa';
import { createRewriteError, detectLineEnding } from './user-file.js';

/** Edits values in JSON5 text while preserving comments, quoting and formatting. */
export class Json5Text {
  readonly #path: string;
  #text = '';
  #tree!: DocumentNode;

  constructor(path: string, text: string) {
    this.#path = path;
    this.#load(text);
  }

  get text(): string {
    return this.#text;
  }

  value(field: FieldPath): unknown {
    const node = this.#findNode(field);
    return node && evaluate(node);
  }

  /** Returns the source text of the value at `field`. */
  source(field: FieldPath): string | undefined {
    const node = this.#findNode(field);
    return node && this.#text.slice(node.loc.start.offset, node.loc.end.offset);
  }

  /** Sets `field` to the JSON5 text `source`, creating missing parent objects. */
  set(field: FieldPath, source: string): void {
    const node = this.#findNode(field);
    if (node) this.#splice(node.loc.start.offset, node.loc.end.offset, source);
    else {
      if (!this.#findNode(field.slice(0, -1))) this.set(field.slice(0, -1), '{}');
      this.#addMember(field.slice(0, -1), `${JSON.stringify(field.at(-1))}: ${source}`);
    }
  }

  /** Appends `source` to the existing array at `field`. */
  append(field: FieldPath, source: string): void {
    const list = this.#findNode(field);
    if (list?.type !== 'Array') throw this.#createError(list, `${field.join('.')} must be a list`);
    const last = list.elements.at(-1);
    const insertOffset = last?.loc.end.offset ?? list.loc.start.offset + 1;
    this.#splice(insertOffset, insertOffset, last ? `, ${source}` : source);
  }

  /** Removes `field`, then each ancestor deeper than `minDepth` that becomes empty. */
  remove(field: FieldPath, minDepth: number): void {
    const parentField = field.slice(0, -1);
    const parent = this.#findNode(parentField);
    const member = parent?.type === 'Object' ? this.#findMember(parent, field) : undefined;
    if (parent?.type !== 'Object' || !member) return;
    const tokens = this.#tree.tokens?.filter(({ type }) => !type.endsWith('Comment')) ?? [];
    const next = tokens.find(({ loc }) => loc.start.offset >= member.loc.end.offset);
    const previous = tokens.findLast(({ loc }) => loc.end.offset <= member.loc.start.offset);
    const comma = [next, previous].find((token) => token?.type === 'Comma')?.loc;
    // Also remove the preceding line break, unless it terminates a line comment.
    const before = this.#text.slice(0, member.loc.start.offset).trimEnd().length;
    const afterComment = this.#tree.tokens?.some(
      ({ type, loc }) => type === 'LineComment' && loc.end.offset >= before && loc.start.offset < before,
    );
    const ownsLine = /^,?[ \t]*\r?\n/.test(this.#text.slice(member.loc.end.offset, member.loc.end.offset + 200));
    const deletions = [[afterComment && !ownsLine ? member.loc.start.offset : before, member.loc.end.offset]];
    if (comma) deletions.push([comma.start.offset, comma.end.offset]);
    deletions.sort(([a = 0], [b = 0]) => b - a);
    this.#load(deletions.reduce((text, [start, end]) => text.slice(0, start) + text.slice(end), this.#text));
    if (parentField.length > minDepth && /^\{\s*\}$/.test(this.source(parentField) ?? ''))
      this.remove(parentField, minDepth);
  }

  /** Inserts `entry` as the first member, which adds no comma to the user's last value and displaces no comment. */
  #addMember(field: FieldPath, entry: string): void {
    const parent = this.#findNode(field) as ObjectNode;
    const [start, eol] = [parent.loc.start.offset + 1, detectLineEnding(this.#text)];
    const getIndentation = (offset: number): string =>
      /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
    const [first] = parent.members;
    const outer = getIndentation(start - 1);
    const inner = outer + (/^[ \t]+(?=["'\w])/m.exec(this.#text)?.[0] ?? '  ');
    const sharesLine = /^\},?[ \t]*[^\s/,]/.test(this.#text.slice(start));
    if (!first && sharesLine) this.#splice(start, start, ` ${entry} `);
    else if (!first)
      this.#splice(start, start, `${eol}${inner}${entry}${this.#text[start] === '}' ? eol + outer : ''}`);
    else if (first.loc.start.line === parent.loc.start.line) this.#splice(start, start, ` ${entry},`);
    else {
      const insertOffset = start + (/^[ \t]*(\/\/.*)?(?=\r?\n)/.exec(this.#text.slice(start))?.[0].length ?? 0);
      this.#splice(insertOffset, insertOffset, `${eol}${getIndentation(first.loc.start.offset)}${entry},`);
    }
  }

  #findNode(field: FieldPath): ValueNode | undefined {
    if (field.length === 0) return this.#tree.body;
    const [parent, key] = [this.#findNode(field.slice(0, -1)), field.at(-1)];
    if (parent?.type === 'Array' && typeof key === 'number') return parent.elements[key]?.value;
    if (parent?.type === 'Object') return this.#findMember(parent, field)?.value;
    if (parent) throw this.#createError(parent, `${field.slice(0, -1).join('.') || 'the file'} must be an object`);
    return undefined;
  }

  #findMember(parent: ObjectNode, field: FieldPath): MemberNode | undefined {
    const findMembers = (key: unknown): MemberNode[] =>
      parent.members.filter(({ name }) => (name.type === 'String' ? name.value : name.name) === key);
    const [[member, duplicate], [include]] = [findMembers(field.at(-1)), findMembers('$include')];
    if (duplicate) throw this.#createError(duplicate, `${field.join('.')} appears twice`);
    if (!include) return member;
    const hint = 'Keep the agents and skills sections in this file itself.';
    throw this.#createError(include, `${field.join('.')} may be set in the file that $include names`, hint);
  }

  #splice(start: number, end: number, text: string): void {
    this.#load(this.#text.slice(0, start) + text + this.#text.slice(end));
  }

  #load(text: string): void {
    try {
      this.#tree = parse(text, { mode: 'json5', tokens: true });
      this.#text = text;
    } catch (error) {
      const { message, line, column } = error as Error & { line?: number; column?: number };
      const reason = error instanceof RangeError ? 'it is nested too deeply' : message.replace(/ \(\d+:\d+\)$/, '');
      throw createRewriteError(this.#path, `not valid JSON5: ${reason}`, { line, column });
    }
  }

  #createError(node: ValueNode | MemberNode | undefined, reason: string, hint?: string): Error {
    return createRewriteError(this.#path, reason, { line: node?.loc.start.line, column: node?.loc.start.column, hint });
  }
}
