import { CORE_SCHEMA, EVENT_ID, type Event, getScalarValue, load, mergeTag, parseEvents, YAMLException } from 'js-yaml';
import { type FieldPath, MAX_DEPTH, type Syntax, SyntaxProblem } from './syntax.js';

/** Aliases can make a small file stand for a huge value. */
const MAX_EXPANDED_SIZE = 16 * 2 ** 20;

const QUOTING_HINT = 'Indent with spaces, and put quotes round a value that starts with * or ! or holds ": ".';

export const yaml: Syntax = { parse, offsetOf };

const schema = CORE_SCHEMA.withTags(mergeTag);

function parse(text: string): unknown {
  try {
    const value = load(text, { schema, maxDepth: MAX_DEPTH + 1 });
    if (text.includes('*')) expandedSize(value, 0, new Map());
    return value;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const hint = /indentation|alias|tag/.test(error.reason) ? QUOTING_HINT : undefined;
    throw new SyntaxProblem(`not valid YAML: ${error.reason}`, error.mark?.position ?? 0, hint);
  }
}

function expandedSize(value: unknown, depth: number, known: Map<object, number>): number {
  if (typeof value !== 'object' || value === null) return 8 + (typeof value === 'string' ? value.length : 0);
  if (depth >= MAX_DEPTH) throw new SyntaxProblem(`aliases nest more than ${MAX_DEPTH} levels deep`, 0);
  const size =
    known.get(value) ?? Object.values(value).reduce((sum, item) => sum + expandedSize(item, depth + 1, known), 8);
  if (size > MAX_EXPANDED_SIZE)
    throw new SyntaxProblem(`aliases expand to more than ${MAX_EXPANDED_SIZE / 2 ** 20} MB`, 0);
  known.set(value, size);
  return size;
}

function offsetOf(text: string, path: FieldPath): number {
  if (path.length === 0) return 0;
  const events = parseEvents(text, {});
  let node = 1;
  let offset = 0;
  for (const step of path) {
    const children = childrenOf(events, node).map((index) => ({ index, event: events[index] }));
    const inMapping = events[node]?.type === EVENT_ID.MAPPING;
    const at = inMapping
      ? children.findIndex(
          ({ event }, i) =>
            i % 2 === 0 && event?.type === EVENT_ID.SCALAR && getScalarValue(text, event) === String(step),
        )
      : Number(step);
    const [found, value] = [children[at], children[inMapping ? at + 1 : at]];
    if (!found || !value) break;
    offset = startOf(found.event) ?? offset;
    node = value.index;
  }
  return offset;
}

/** The indexes of the events that start a collection's children. */
function childrenOf(events: Event[], parent: number): number[] {
  const children: number[] = [];
  let depth = opens(events[parent]) ? 1 : 0;
  for (let index = parent + 1; depth > 0 && index < events.length; index++) {
    if (events[index]?.type === EVENT_ID.POP) depth--;
    else if (depth === 1) children.push(index);
    if (opens(events[index])) depth++;
  }
  return children;
}

function opens(event: Event | undefined): boolean {
  return event?.type === EVENT_ID.MAPPING || event?.type === EVENT_ID.SEQUENCE;
}

function startOf(event: Event | undefined): number | undefined {
  if (event?.type === EVENT_ID.SCALAR) return event.valueStart >= 0 ? event.valueStart : undefined;
  return event && 'start' in event ? event.start : undefined;
}
