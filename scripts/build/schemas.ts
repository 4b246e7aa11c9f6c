import { join } from 'node:path';
import { Ajv, type SchemaObject } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { createGenerator, type SchemaGenerator } from 'ts-json-schema-generator';
import { getPackageDirectory, ROOT, writeIfChanged } from './paths.js';

const SRC = join(getPackageDirectory('workload-router'), 'src');

/** Each format's type, the file that defines it, and where its editor schema is published. */
const FORMATS: Record<string, { source: string; schema?: string }> = {
  PersonaFile: { source: 'persona-file.ts', schema: 'schemas/persona.schema.json' },
  RoutingProfile: { source: 'routing/profile-file.ts', schema: 'routing-profiles/schema.json' },
  UserConfig: { source: 'catalog/config-file.ts' },
  ProjectConfig: { source: 'catalog/config-file.ts' },
  LockFile: { source: 'skills/lock-file.ts' },
};

/** Other packages' formats, keyed by validator module. A launch loads only the first module. */
const PACKAGE_FORMATS: Record<string, { owner?: string; source: string; types: string[] }> = {
  'state-validators': { source: 'state/state-file.ts', types: ['SoulState'] },
  'record-validators': {
    source: 'storage/records.ts',
    types: ['SignalFile', 'ReminderFile', 'HeartbeatFile', 'GuideFile'],
  },
  'input-validators': { source: 'inputs.ts', types: ['ToolInputs', 'UserInputs'] },
  'suite-validators': { owner: 'evals', source: 'suite/suite-file.ts', types: ['SuiteFile'] },
  'result-validators': { owner: 'evals', source: 'results/records.ts', types: ['PlanRecord', 'TrialRecord'] },
};

/** Turns the formats' types into editor schemas and validators, so that nothing is compiled at start-up. */
export function generateSchemas(): Ajv {
  const sources = [
    ...Object.values(FORMATS).map(({ source }) => `workload-router/src/${source}`),
    ...Object.values(PACKAGE_FORMATS).map(({ owner = 'soul', source }) => `${owner}/src/${source}`),
  ];
  const generator = createGenerator({
    path: `${ROOT}/packages/{${[...new Set(sources)].join(',')}}`,
    extraTags: ['expected'],
    skipTypeCheck: true,
    expose: 'export',
    topRef: false,
    sortProps: false,
  });
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allErrors: true,
    verbose: true,
    strict: false,
    unicode: false,
    inlineRefs: false,
    logger: false,
  });
  let declarations = "import type { Validator } from '../reading/schema-problems.js';\n";
  for (const [type, format] of Object.entries(FORMATS)) {
    const schema = createSchema(generator, type);
    if (format.schema) writeIfChanged(join(ROOT, format.schema), `${JSON.stringify(schema, null, 2)}\n`);
    if (type === 'PersonaFile') {
      const doc = '/** The JSON Schema of a persona file, for editors. */';
      writeIfChanged(
        join(SRC, 'generated/persona-schema.ts'),
        `${doc}\nexport const personaSchema: object = ${JSON.stringify(schema)};\n`,
      );
    }
    ajv.addSchema(transformSchema(schema, removeDescription), type);
    declarations += `export const validate${type}: Validator<import('../${format.source.replace(/ts$/, 'js')}').${type}>;\n`;
  }
  const exports = Object.fromEntries(Object.keys(FORMATS).map((type) => [`validate${type}`, type]));
  writeIfChanged(join(SRC, 'generated/validators.js'), generateValidatorCode(ajv, exports));
  writeIfChanged(join(SRC, 'generated/validators.d.ts'), declarations);
  generatePackageValidators(generator, ajv);
  return ajv;
}

function generatePackageValidators(generator: SchemaGenerator, ajv: Ajv): void {
  for (const [name, { owner = 'soul', source, types }] of Object.entries(PACKAGE_FORMATS)) {
    const generated = join(getPackageDirectory(owner), 'src/generated');
    const declarations = types.map((type) => {
      ajv.addSchema(transformSchema(createSchema(generator, type), removeDescription), type);
      return `export const validate${type}: Validator<import('../${source.replace(/ts$/, 'js')}').${type}>;\n`;
    });
    const exports = Object.fromEntries(types.map((type) => [`validate${type}`, type]));
    writeIfChanged(join(generated, `${name}.js`), generateValidatorCode(ajv, exports));
    writeIfChanged(
      join(generated, `${name}.d.ts`),
      `import type { Validator } from '@agentworkforce/workload-router';\n${declarations.join('')}`,
    );
  }
  const tools = JSON.stringify((generator.createSchema('ToolInputs') as SchemaObject).properties);
  writeIfChanged(
    join(getPackageDirectory('soul'), 'src/generated/tool-schemas.ts'),
    `export const TOOL_SCHEMAS: Record<string, { description: string }> = JSON.parse(${JSON.stringify(tools)});\n`,
  );
}

function createSchema(generator: SchemaGenerator, type: string): SchemaObject {
  const generated = generator.createSchema(type) as SchemaObject;
  return transformSchema(generated, (node) => convertAnyOfToConditionals(node, generated.definitions));
}

/** This code is parsed on every startup, so strip the error fields that no message uses. */
function generateValidatorCode(ajv: Ajv, exports: Record<string, string>): string {
  return standalone
    .default(ajv, exports)
    .replace(/,schemaPath:"[^"]*"/g, '')
    .replace(
      /,message:"must (?:be (?:string|object|array|boolean|number|integer|equal to one)|NOT have additional)[^"]*"(?=,)/g,
      '',
    )
    .replace(/,schema:[\w.]+(?=,parentSchema:)/g, '')
    .replace(
      /if\(vErrors === null\)\{vErrors = \[(err\d+)\];\}else \{vErrors\.push\(\1\);\}/g,
      '(vErrors??=[]).push($1);',
    );
}

/** Applies `transform` to every object in `schema`, innermost first. */
function transformSchema(schema: object, transform: (node: SchemaObject) => SchemaObject): SchemaObject {
  return JSON.parse(JSON.stringify(schema), (_, node) => (node?.constructor === Object ? transform(node) : node));
}

function removeDescription(node: SchemaObject): SchemaObject {
  const { description, ...rest } = node;
  return typeof description === 'string' ? rest : node;
}

/** Rewrites `anyOf` as `if`/`then` on the type, so that Ajv reports only the matching branch's errors. */
function convertAnyOfToConditionals(node: SchemaObject, definitions: Record<string, SchemaObject>): SchemaObject {
  if (!node.anyOf) return node;
  const { anyOf, ...rest } = node;
  const expandBranch = (branch: SchemaObject): SchemaObject[] => {
    const target = branch.$ref ? definitions[branch.$ref.split('/').at(-1)] : branch;
    return target?.anyOf?.flatMap(expandBranch) ?? [target];
  };
  const branches: SchemaObject[] = anyOf.flatMap(expandBranch);
  const types = [...new Set(branches.flatMap((branch) => branch.type))];
  const getTypeTags = (branch: SchemaObject): string[] =>
    branch.properties?.type?.enum ?? [branch.properties?.type?.const ?? []].flat();
  const tags = branches.flatMap(getTypeTags);
  const conditions = branches.map((branch) => {
    const tagged = getTypeTags(branch).length > 0 && {
      required: ['type'],
      properties: { type: { enum: getTypeTags(branch) } },
    };
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
    return { if: { type: branch.type, ...tagged }, then: branch };
  });
  return {
    ...rest,
    type: types.length === 1 ? types[0] : types,
    ...(tags.length > 0 && { required: ['type'], properties: { type: { enum: tags } } }),
    allOf: conditions,
  };
}
