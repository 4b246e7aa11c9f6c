import { type Env, type McpServerSpec, WorkforceError } from '@agentworkforce/workload-router';
import { fillTemplate, literal, mapValues, reference } from './templates.js';

type Resolver = (value: string, field: string) => string;

const WHOLE_REFERENCE = /^\$([A-Z_][A-Z0-9_]*)$/;
/** Also in the two forms that people bring from other tools' MCP files: `${VAR:-default}` and `${env:VAR}`. */
const BRACED_REFERENCE = /\$\{(?:env:)?([A-Z_][A-Z0-9_]*(?::-[^${}]*)?)\}/;

export class MissingEnvRefError extends WorkforceError {
  override name = 'MissingEnvRefError';
  readonly variable: string;
  readonly field: string;

  constructor(variable: string, field: string) {
    super('unset-variable', `${field} refers to ${variable}, which is not set`, {
      hint: `Set ${variable} in your environment and launch again.`,
    });
    this.variable = variable;
    this.field = field;
  }
}

/** A function that fills `$VAR` (as the whole value) and `${VAR}` (anywhere). An empty variable counts as unset. */
export function makeEnvRefResolver(env: Env): Resolver {
  const toTemplate = makeTemplateResolver(env, {});
  return (value, field) => fillTemplate(toTemplate(value, field), (name) => env[name] ?? '');
}

export function resolveStringMap(
  map: Record<string, string> | undefined,
  env: Env,
  prefix: string,
): Record<string, string> {
  return resolveEach(map, makeEnvRefResolver(env), prefix);
}

/** A function that checks a value's references and gives its template. Inputs count as variables. */
export function makeTemplateResolver(env: Env, inputs: Record<string, string>): Resolver {
  return (value, field) =>
    value
      .replace(WHOLE_REFERENCE, '${$1}')
      .split(BRACED_REFERENCE)
      .map((part, index) => {
        if (index % 2 === 0) return literal(part);
        const [name = '', fallback] = part.split(/:-(.*)/s);
        const template = inputs[name] ?? (env[name] ? reference(name) : '');
        if (!template && fallback === undefined) throw new MissingEnvRefError(name, field);
        return template || literal(fallback ?? '');
      })
      .join('');
}

export function resolveEach(
  map: Record<string, string> | undefined,
  resolve: Resolver,
  prefix: string,
): Record<string, string> {
  return mapValues(map, (value, key) => resolve(value, `${prefix}.${key}`));
}

/** A server as it was written, with its strings as templates. */
export function resolveServer(server: McpServerSpec, name: string, resolve: Resolver): McpServerSpec {
  const resolveSent: Resolver = (value, field) => resolve(withoutStrayReference(value, field), field);
  return mapServer(server, name, server.type === 'stdio' ? resolve : resolveSent);
}

/** The server with each of its strings passed through `resolve`. */
export function mapServer(server: McpServerSpec, name: string, resolve: Resolver): McpServerSpec {
  const field = `mcpServers.${name}`;
  if (server.type !== 'stdio') {
    const headers = resolveEach(server.headers, resolve, `${field}.headers`);
    return { type: server.type, url: resolve(server.url, `${field}.url`), headers };
  }
  return {
    type: 'stdio',
    command: resolve(server.command, `${field}.command`),
    args: (server.args ?? []).map((arg, index) => resolve(arg, `${field}.args[${index}]`)),
    env: resolveEach(server.env, resolve, `${field}.env`),
  };
}

/** No shell reads a URL or a header, so what looks like a variable there and is not filled would be sent as it stands. */
function withoutStrayReference(value: string, field: string): string {
  const isStray = value
    .replace(WHOLE_REFERENCE, '')
    .split(BRACED_REFERENCE)
    .some((part, index) => index % 2 === 0 && /\$\{|(^|[\s=/:])\$[A-Z_][A-Z0-9_]+\b/.test(part));
  if (!isStray) return value;
  throw new WorkforceError('stray-reference', `${field} holds a placeholder that would be sent as it is written`, {
    hint: 'Write a variable as ${NAME}, in upper case.',
  });
}

/** Gives templates names in the harness's environment, so that its configuration can name a secret and not hold it. */
export class Aliases {
  readonly env: Record<string, string> = {};

  nameFor(template: string): string {
    const name = `AGENTWORKFORCE_MCP_SECRET_${Object.keys(this.env).length + 1}`;
    this.env[name] = template;
    return name;
  }
}
