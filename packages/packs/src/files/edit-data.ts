import { type FieldPath, fieldName, parseDataFile, WorkforceError } from '@agentworkforce/workload-router';

/** Sets a field, or removes it when the value is undefined. */
export interface DataEdit {
  field: FieldPath;
  value: unknown;
}

/** Parses JSON or YAML `text`. Returns `undefined` on a syntax error. */
export function parseData(path: string, text: string): unknown {
  return parseDataFile(path, text, (_): _ is unknown => true).parsed;
}

/** Applies `edits` to JSON or YAML `text`, preserving comments and the formatting of other fields. */
export async function editData(name: string, text: string, edits: DataEdit[]): Promise<string> {
  if (edits.length === 0) return text;
  if (/\.ya?ml$/i.test(name)) return editYaml(name, text, edits);
  const { applyEdits, modify } = await import('jsonc-parser');
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  return edits.reduce(
    (edited, { field, value }) => applyEdits(edited, modify(edited, [...field], value, { formattingOptions })),
    text,
  );
}

async function editYaml(name: string, text: string, edits: DataEdit[]): Promise<string> {
  const { isAlias, isNode, parseDocument } = await import('yaml');
  const document = parseDocument(text);
  for (const { field, value } of edits) {
    // Editing an anchored node would also change its aliases, and a field behind an alias has no node to edit.
    const nodes = field.map((_, index) => document.getIn(field.slice(0, index + 1), true));
    const isShared = nodes.some((node) => isNode(node) && (node.anchor || isAlias(node)));
    const isInherited = nodes.some(
      (node, index) => node === undefined && document.hasIn([...field.slice(0, index), '<<']),
    );
    if (isShared || isInherited) {
      throw new WorkforceError(
        'cannot-edit',
        `cannot change ${fieldName(field)} in ${name}, since it uses a YAML anchor or alias`,
      );
    }
    if (value === undefined) document.deleteIn(field);
    else document.setIn(field, value);
  }
  return document.toString({ lineWidth: 0 });
}
