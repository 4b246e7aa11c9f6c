import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { resolvePersonaInputs } from '@agentworkforce/harness-kit';
import { listKeyVariables } from '@agentworkforce/soul';
import {
  type Env,
  findSettingSecrets,
  isCredentialInput,
  listSettingSecrets,
  MIN_SECRET_LENGTH,
  namesCredential,
  type PersonaSelection,
  refersTo,
  type Secret,
  valueAt,
} from '@agentworkforce/workload-router';

export { redactSecrets as withoutSecrets, type Secret } from '@agentworkforce/workload-router';

/** The credentials within a launch's reach: by their name or form, or because the persona asks for them. */
export function secretsOf(env: Env, persona: Partial<PersonaSelection> = {}): Secret[] {
  const declared = [
    ...(persona.body?.runtime?.credentials ?? []).map(({ envVar }) => envVar),
    ...(persona.faculties ?? []).flatMap(listKeyVariables),
  ];
  const written = { env: persona.env, mcpServers: persona.mcpServers };
  const words = new Set(JSON.stringify(written).match(/\w+/g));
  const isAskedFor = (name: string): boolean => declared.includes(name) || (words.has(name) && refersTo(written, name));
  const { values: inputs } = resolvePersonaInputs(persona.inputs, persona.inputValues, env);
  return (
    [
      ...Object.entries(env).flatMap(([name, value = '']) => {
        const parts = findSettingSecrets(value, name).map(({ start, end }) => value.slice(start, end));
        // A password in a URL may be too short to match by itself, so the whole value counts too.
        const isCredential = parts.length > 0 || namesCredential(name) || isAskedFor(name);
        return isCredential ? [value, ...parts].map((text) => [name, text]) : [];
      }),
      ...Object.entries(inputs).filter(([name, value]) => isCredentialInput(persona, name, value)),
      ...listSettingSecrets(written).map(({ field, secret }) => [
        String(field.findLast((step) => typeof step === 'string')),
        secret.length < MIN_SECRET_LENGTH ? String(valueAt(written, field)) : secret,
      ]),
    ]
      // A diff puts a sign before each line of a key.
      .flatMap(([name = '', value = '']) => value.split('\n').map((line): Secret => [name, line.trim()]))
      // PWD and SSH_AUTH_SOCK are named like credentials.
      .filter(([, value]) => value.length >= MIN_SECRET_LENGTH && !(isAbsolute(value) && existsSync(value)))
  );
}
