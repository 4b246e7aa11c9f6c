import { WorkforceError } from '@agentworkforce/workload-router';
import { type Draft, isTable, mapEntries, note } from '../draft.js';

/** A table of a foreign file. It checks each value that is taken, and knows which keys nobody took. */
export class Fields {
  readonly data: Record<string, unknown>;
  readonly #prefix: string;
  readonly #taken = new Set<string>();
  readonly #tables: Fields[] = [];

  constructor(data: unknown, name = '') {
    if (!isTable(data)) throw invalidAgent(`${name || 'the file'} must hold keys with values`);
    this.data = data;
    this.#prefix = name && `${name}.`;
  }

  name(key: string): string {
    return this.#prefix + key;
  }

  take(key: string): unknown {
    this.#taken.add(key);
    return Object.hasOwn(this.data, key) ? (this.data[key] ?? undefined) : undefined;
  }

  skip(...keys: string[]): void {
    for (const key of keys) this.#taken.add(key);
  }

  text(key: string): string | undefined {
    const value = this.take(key);
    return value === undefined ? undefined : this.#asText(key, value, 'text');
  }

  number(key: string): number | undefined {
    const text = this.text(key);
    if (text !== undefined && !Number.isFinite(Number(text))) throw invalidAgent(`${this.name(key)} must be a number`);
    return text === undefined ? undefined : Number(text);
  }

  flag(key: string): boolean | undefined {
    const text = this.text(key)?.toLowerCase();
    if (text === undefined || text === 'true' || text === 'false') return text === undefined ? text : text === 'true';
    throw invalidAgent(`${this.name(key)} must be true or false`);
  }

  /** One text counts as a list of one. */
  texts(key: string): string[] | undefined {
    const value = this.take(key);
    return value === undefined ? undefined : [value].flat().map((item) => this.#asText(key, item, 'a list of texts'));
  }

  textMap(key: string): Record<string, string> | undefined {
    const table = this.table(key);
    return Object.keys(table.data).length > 0 ? mapEntries(table.data, (_, name) => table.text(name) ?? '') : undefined;
  }

  /** An absent table is an empty one. */
  table(key: string): Fields {
    const table = new Fields(this.take(key) ?? {}, this.name(key));
    this.#tables.push(table);
    return table;
  }

  /** The tables in this one, by their keys. */
  tables(): [string, Fields][] {
    return Object.keys(this.data).map((key) => [key, this.table(key)]);
  }

  /** Lists each key that was not taken, here and in the tables that were. */
  noteRest(draft: Draft): void {
    for (const [key, value] of Object.entries(this.data)) {
      if (this.#taken.has(key) || value === null) continue;
      const limits = /hook|tool|permission|sandbox|polic|allow|deny|turns|steps|readonly/i.test(key);
      note(
        draft,
        this.name(key),
        limits ? 'not carried over: whatever it restricts is not restricted here' : 'not carried over',
      );
    }
    for (const table of this.#tables) table.noteRest(draft);
  }

  #asText(key: string, value: unknown, expected: string): string {
    if (typeof value === 'object') throw invalidAgent(`${this.name(key)} must be ${expected}`);
    return String(value);
  }
}

export function invalidAgent(message: string): WorkforceError {
  return new WorkforceError('invalid-agent', message);
}
