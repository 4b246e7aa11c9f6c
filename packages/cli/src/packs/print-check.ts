import type { PackCheck } from '@agentworkforce/packs';
import { count, printDiagnostics } from '../output.js';
import { printLines } from './report.js';

export function printPackCheck({ pack, version, valid, personas, files, problems }: PackCheck): void {
  printDiagnostics(problems);
  const errorCount = problems.filter(({ severity }) => severity === 'error').length;
  const summary = valid
    ? `${count(personas.length, 'persona')} in ${count(files.length, 'file')}, all valid`
    : count(errorCount, 'problem');
  printLines([`${pack}${version ? `@${version}` : ''}: ${summary}`]);
}
