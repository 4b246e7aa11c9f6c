import {
  type Diagnostic,
  fieldName,
  findFileSecrets,
  type Link,
  listSettingSecrets,
  locate,
} from '@agentworkforce/workload-router';

const SECRET_HINT =
  'Reference an environment variable, such as ${MY_TOKEN}, and rotate the secret if it was ever shared.';
const MAX_PROBLEMS_PER_FILE = 20;

/** Scans `text` for secrets. Diagnostics never include the secret value. */
export function findTextSecrets(file: string, text: string): Diagnostic[] {
  return findFileSecrets(file, text)
    .slice(0, MAX_PROBLEMS_PER_FILE)
    .map(({ description, start }) => ({
      severity: 'error',
      message: `the file contains ${description}`,
      file,
      line: text.slice(0, start).split('\n').length,
      hint: SECRET_HINT,
    }));
}

/** Finds literal values in a persona's credential fields. */
export function findPersonaSecrets(entry: Link): Diagnostic[] {
  const problems = listSettingSecrets(entry.overlay)
    // The overlay normalizes the short form `inputs.NAME` to `inputs.NAME.default`, which may not be in the file.
    .map(({ field }) => (field[0] === 'inputs' ? field.slice(0, 2) : field))
    .map((field) => ({ field, message: `${fieldName(field)} contains a literal secret`, hint: SECRET_HINT }));
  return locate(entry, problems);
}
