import type { HarnessPlan } from '@agentworkforce/harness-kit';
import {
  listSettingSecrets,
  mapStrings,
  maskData,
  type PersonaSelection,
  redactSecrets,
  SECRET_MASK,
  type Secret,
  valueAt,
} from '@agentworkforce/workload-router';

/** A shorter text is part of too many others. */
const SHORTEST = 4;

/** A plan to show. A reference keeps a secret out of a plan, but a persona may also have one written out. */
export function withSecretsMasked<Plan extends HarnessPlan>(plan: Plan, selection: PersonaSelection): Plan {
  const secrets = listSettingSecrets(selection)
    // A short password is matched with the URL or argument that contains it.
    .map(({ field, secret }) => (secret.length < SHORTEST ? String(valueAt(selection, field)) : secret))
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    .filter((form) => form.length >= SHORTEST)
    .map((form): Secret => ['', form]);
  const mask = (text: string): string => redactSecrets(text, secrets, SECRET_MASK);
  return {
    ...plan,
    ...maskData(plan),
    args: plan.args.map(mask),
    env: mapStrings(plan.env, mask),
    files: plan.files.map((file) => ('contents' in file ? { ...file, contents: mask(file.contents) } : file)),
  };
}
