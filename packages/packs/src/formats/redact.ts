import { basename } from 'node:path';
import {
  argumentSets,
  type FieldPath,
  fieldName,
  findFileSecrets,
  findSecrets,
  listSettingSecrets,
  type PersonaFile,
  replaceMatches,
  replacePersonaSecrets,
} from '@agentworkforce/workload-router';
import { decodeText, type FileContent } from '../files/tree.js';
import { isTable, type Note, note } from './draft.js';

/** Gives the reference that stands for a secret. */
type Refer = (secret: string, field: FieldPath) => string;

/** A copy of the persona with a `${VAR}` in place of each literal secret. The notes name the variables to set. */
export function withoutSecrets(original: PersonaFile, notes: Note[]): PersonaFile {
  const persona: PersonaFile = JSON.parse(JSON.stringify(original));
  const { inputs = {}, baseArguments, argumentPresets } = persona;
  // A reference is not filled in an input's default or in an argument, so these are removed.
  const secretFields = listSettingSecrets({ inputs, baseArguments, argumentPresets }).map(({ field }) => field);
  const hasSecret = (path: FieldPath): boolean =>
    secretFields.some((field) => path.every((step, index) => field[index] === step));
  for (const [name, input] of Object.entries(inputs).filter(([key]) => hasSecret(['inputs', key]))) {
    inputs[name] = { ...(isTable(input) && input), default: undefined };
    note({ notes }, fieldName(['inputs', name]), 'its default is a secret, and is left out');
  }
  for (const [at, set] of argumentSets(persona)) {
    for (const name of Object.keys(set).filter((key) => hasSecret([...at, key]))) {
      delete set[name];
      note({ notes }, fieldName([...at, name]), 'it holds a secret, and is left out');
    }
  }
  const refer = referrer(notes);
  return replacePersonaSecrets(persona, (secret, field, { name }) => refer(secret, name ? [...field, name] : field));
}

/** The text with a `${VAR}` in place of whatever has the shape of a credential. */
export function textWithoutSecrets(text: string, name: string, notes: Note[]): string {
  const refer = referrer(notes);
  return replaceMatches(text, findSecrets(text), (secret) => refer(secret, [name]));
}

/** Undefined for a file of secrets, such as a `.env`, which is left out whole. */
export function fileWithoutSecrets(name: string, content: FileContent, notes: Note[]): FileContent | undefined {
  const text = decodeText(content.bytes);
  if (text === undefined || findFileSecrets(name, text).length === 0) return content;
  if (!basename(name).startsWith('.env'))
    return { ...content, bytes: Buffer.from(textWithoutSecrets(text, name, notes)) };
  note({ notes }, name, 'it holds a secret, and is left out');
  return undefined;
}

/** Two different secrets never share a variable. */
function referrer(notes: Note[]): Refer {
  const secrets = new Map<string, string>();
  return (secret, field) => {
    const base = variableFor(field);
    let name = base;
    for (let count = 2; (secrets.get(name) ?? secret) !== secret; count++) name = `${base}_${count}`;
    secrets.set(name, secret);
    const isFilled = field[0] === 'env' || field[0] === 'mcpServers';
    note({ notes }, fieldName(field), `a secret became \${${name}}${isFilled ? `: set ${name} before a launch` : ''}`);
    return `\${${name}}`;
  };
}

function variableFor(field: FieldPath): string {
  const [top, server, part] = field;
  const last = field.at(-1);
  const label = typeof last === 'string' && last !== 'url' && !/^authorization/i.test(last) ? last : 'token';
  const words =
    top === 'env' || part === 'env'
      ? // A part of a value is not given the whole value's name, which the user may have set to the whole.
        field.slice(top === 'env' ? 1 : 3)
      : top === 'mcpServers'
        ? [server, label]
        : ['secret'];
  return words
    .join('_')
    .toUpperCase()
    .replace(/[^A-Z\d]+/g, '_')
    .replace(/^_|_$/g, '')
    .replace(/^(?=\d|$)/, 'SECRET_');
}
