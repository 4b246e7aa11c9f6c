// Applies the secret detector to the fields of a persona.
import type { Persona, PersonaSelection } from './persona.js';
import type { FieldPath } from './reading/syntax.js';
import { findArgumentSecrets, findSecrets, findSettingSecrets, type SecretMatch } from './secrets/detect.js';
import { mapStrings, replaceMatches, SECRET_MASK } from './secrets/mask.js';
import { isSecretByName, namesCredential } from './secrets/names.js';
import { valueAt } from './value-at.js';

export { findFileSecrets, findSecrets, findSettingSecrets, isSecret } from './secrets/detect.js';
export * from './secrets/mask.js';
export { namesCredential } from './secrets/names.js';

/** Strings at or below these keys are settings, in which a name marks a secret. Other strings are prose or rules. */
const SETTING_KEYS = new Set<unknown>([
  'env',
  'inputs',
  'mcpServers',
  'hooks',
  'baseArguments',
  'overrides',
  'command',
  'config',
  'source',
  'baseUrl',
  'gateway',
  'referenceImage',
]);

/** Returns a copy of `persona`, or of any part with the same keys, with each literal secret replaced. */
export function replacePersonaSecrets<T extends object>(
  persona: T,
  getReplacement: (secret: string, field: FieldPath, match: SecretMatch) => string,
): T {
  return mapStrings(persona, (value, field) =>
    replaceMatches(value, findFieldSecrets(persona, field, value), (secret, match) =>
      getReplacement(secret, field, match),
    ),
  );
}

/** Lists the literal secrets in the settings of `persona`: variables, inputs, arguments, commands and URLs. */
export function listSettingSecrets(persona: object): { field: FieldPath; secret: string }[] {
  const secrets: { field: FieldPath; secret: string }[] = [];
  replacePersonaSecrets(persona, (secret, field) => {
    if (isSetting(field)) secrets.push({ field, secret });
    return secret;
  });
  return secrets;
}

/** A copy of the persona to show, with each literal secret masked. */
export function withCredentialsMasked(persona: Persona): Persona {
  return replacePersonaSecrets(persona, () => SECRET_MASK);
}

/** An input is a credential by its name, by its variable's, by its value, or by a field that it fills. */
export function isCredentialInput(
  persona: Pick<PersonaSelection, 'env' | 'inputs' | 'mcpServers'>,
  name: string,
  value: string,
): boolean {
  if (namesCredential(name) || namesCredential(persona.inputs?.[name]?.env ?? name)) return true;
  if (findInputSecrets(value, name).length > 0) return true;
  const mark = 'value-of-the-input';
  const text = JSON.stringify({ env: persona.env, mcpServers: persona.mcpServers });
  const filled = JSON.parse(text.replace(referencesTo(name), mark));
  return listSettingSecrets(filled).some(({ secret }) => secret.includes(mark));
}

/** Whether `env` or an MCP server refers to the variable. */
export function refersTo({ env, mcpServers }: Pick<PersonaSelection, 'env' | 'mcpServers'>, name: string): boolean {
  return referencesTo(name).test(JSON.stringify([env, mcpServers]));
}

/** Finds them in JSON text. */
function referencesTo(name: string): RegExp {
  return new RegExp(`\\$\\{(?:env:)?${name}(?::-[^\${}"]*)?\\}|(?<=")\\$${name}(?=")`, 'g');
}

function isSetting(field: FieldPath): boolean {
  if (field[0] === 'inputs') return field.length === 2 || field[2] === 'default';
  return field.some((key) => SETTING_KEYS.has(key));
}

function findFieldSecrets(persona: object, field: FieldPath, value: string): SecretMatch[] {
  if (!isSetting(field)) return findSecrets(value);
  if (field[0] === 'inputs') return findInputSecrets(value, String(field[1]));
  const key = field.at(-1);
  const name = String(field.findLast((step) => typeof step === 'string'));
  if (field[0] === 'baseArguments' || field[0] === 'argumentPresets') return findInputSecrets(value, name);
  if (typeof key !== 'number') return findSettingSecrets(value, name);
  return findArgumentSecrets(value, valueAt(persona, [...field.slice(0, -1), key - 1]));
}

/** The value of an input or an argument may be prose, in which only its own `name` and the formats count. */
function findInputSecrets(value: string, name: string): SecretMatch[] {
  return /\s/.test(value) && !isSecretByName(name, value) ? findSecrets(value) : findSettingSecrets(value, name);
}
