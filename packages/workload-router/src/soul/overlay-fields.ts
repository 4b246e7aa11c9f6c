import { expandPath } from '../catalog/locations.js';
import type { PersonaFile } from '../persona-file.js';
import { type FieldProblem, fieldName } from '../reading/schema-problems.js';
import type { FieldPath } from '../reading/syntax.js';
import { didYouMean } from '../suggest.js';
import { facultyProblems } from './faculties.js';
import { driftPattern, HEARTBEAT_SOURCES, mapSoulFiles } from './fields.js';
import type { Memory, SoulFields } from './soul-fields.js';

const MEMORY_KEYS = ['scope', 'inheritance', 'promotionThreshold', 'promptBudget'];

/** Tells a local memory from the form for hosted agents, which is unused. */
export function splitMemory(written: PersonaFile['memory']): { memory?: Memory; unused: FieldPath[] } {
  if (written === undefined) return { unused: [] };
  const entries = Object.entries(written);
  const own = entries.filter(([key]) => MEMORY_KEYS.includes(key));
  if (typeof written === 'boolean' || (own.length === 0 && entries.length > 0)) return { unused: [['memory']] };
  const unused = entries.filter((entry) => !own.includes(entry)).map(([key]) => ['memory', key]);
  return { memory: Object.fromEntries(own), unused };
}

/** Makes the paths absolute, and adds to `problems` what one file shows and the schema cannot see. */
export function withSoulPaths<T extends SoulFields>(
  file: T,
  dir: string,
  userHome: string,
  problems: FieldProblem[],
): T {
  if (file.rhythm || file.drift || file.evolution) problems.push(...settingProblems(file));
  if (file.faculties) problems.push(...facultyProblems(file.faculties));
  return mapSoulFiles(file, (written, field) => {
    const path = written.trim().replaceAll('\\', '/');
    const endings = field[1] === 'aesthetic' ? ['.jpg', '.jpeg', '.png', '.webp'] : ['.md'];
    const isFit = /^(?![/~])(?!(.*\/)?\.\.\/)/.test(path) && endings.some((end) => path.toLowerCase().endsWith(end));
    if (field[0] === 'soul' && !isFit) {
      const message = `${fieldName(field)} must name a relative path that ends in ${endings.join(' or ')} and has no .., not "${written}"`;
      problems.push({ field, message });
    }
    return expandPath(path, dir, userHome);
  });
}

function* settingProblems({ rhythm, drift, evolution }: SoulFields): Generator<FieldProblem> {
  const windows: [FieldPath, number[] | undefined][] = [
    [['rhythm', 'heartbeat', 'quietHours'], rhythm?.heartbeat?.quietHours],
    ...(rhythm?.circadian ?? []).map(({ hours }, index): [FieldPath, number[]] => [
      ['rhythm', 'circadian', index, 'hours'],
      hours,
    ]),
  ];
  for (const [field, hours = []] of windows) {
    if (hours.length % 2 === 1) yield { field, message: `${fieldName(field)} must hold pairs of a start and an end` };
  }
  for (const [index, source] of (rhythm?.heartbeat?.sources ?? []).entries()) {
    if (HEARTBEAT_SOURCES.includes(source)) continue;
    yield {
      field: ['rhythm', 'heartbeat', 'sources', index],
      severity: 'warning',
      message: `rhythm.heartbeat.sources[${index}] brings no news: there is no source "${source}"`,
      hint: didYouMean(source, HEARTBEAT_SOURCES) ?? `The sources are ${HEARTBEAT_SOURCES.join(', ')}.`,
    };
  }
  for (const list of ['mustMatch', 'mustNotMatch'] as const) {
    for (const [index, rule] of (drift?.rules?.[list] ?? []).entries()) {
      const field = ['drift', 'rules', list, index];
      try {
        driftPattern(rule);
      } catch (error) {
        yield { field, message: `${fieldName(field)}: ${(error as Error).message}` };
      }
    }
  }
  const { engine, aggregation, autoPublish } = evolution?.pack ?? {};
  const hosted = { engine: engine === 'autoskill', aggregation: aggregation === 'opt-in', autoPublish };
  for (const [key, isSet] of Object.entries(hosted)) {
    const message = `evolution.pack.${key} has no effect: refine works on this machine, with the persona's own model`;
    if (isSet) yield { field: ['evolution', 'pack', key], severity: 'warning', message };
  }
}
