// A plan is printed, so it holds templates in place of secrets: `${NAME}` is a variable of the launcher's environment,
// `${input:NAME}` is a credential that the caller gave as an input, and `${$}` is a dollar sign.

const PLACEHOLDER = /\$\{([^}]*)\}/g;

/** The template of a text that is to stay as it is. */
export function literal(text: string): string {
  return text.replaceAll('${', '${$}{');
}

export function reference(name: string): string {
  return `\${${name}}`;
}

export function referencesIn(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, name]) => (name && name !== '$' ? [name] : []));
}

export function fillTemplate(template: string, lookUp: (name: string) => string): string {
  return template.replace(PLACEHOLDER, (_, name: string) => (name === '$' ? '$' : lookUp(name)));
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>> | undefined,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record ?? {}).map(([key, value]) => [key, change(value, key)]));
}
