import { join } from 'node:path';
import { scratchDir, writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { readSuite } from '../src/index.js';

function readSuiteText(text) {
  const cwd = scratchDir();
  writeFiles(cwd, { 'suite.yaml': text, 'checks/a.js': '' });
  return readSuite('suite.yaml', { cwd, env: { HOME: join(cwd, 'home') } });
}

const buildSuiteYaml = (checks, extraYaml = '') =>
  `cases:\n  - id: a\n    prompt: Go\n    checks: ${checks}\n${extraYaml}`;

test('parses a suite with a BOM and CRLF line endings', () => {
  const text = buildSuiteYaml('\n      - run: |\n          one\n          two # kept\n      # a comment');
  expect(readSuiteText(`\ufeff${text.replaceAll('\n', '\r\n')}`).cases[0].checks).toEqual([
    { run: 'one\ntwo # kept\n' },
  ]);
});

test.each([
  [buildSuiteYaml('[{ rnu: x }]'), /suite.yaml:4:\d+ unknown field "rnu"/],
  [buildSuiteYaml('[]'), /suite.yaml:4:\d+ .*checks/],
  [buildSuiteYaml('[{ run: x, answer: y }]'), 'expected a check to have exactly one of'],
  [buildSuiteYaml('[{ answer: x, exitCode: 1 }]'), 'exitCode requires run'],
  [buildSuiteYaml('[{ untouched: [src\\a.js] }]'), /suite.yaml:4:\d+ .*separate directories with \//],
  [buildSuiteYaml('[{ untouched: [../src] }]'), "relative to the repository's root"],
  [buildSuiteYaml('[{ untouched: ["!src/"] }]'), 'only negates an earlier pattern'],
  [buildSuiteYaml('[{ changed: ["#a"] }]'), 'a leading #'],
  [buildSuiteYaml('[{ answer: "(" }]'), 'Invalid regular expression'],
  [buildSuiteYaml('[{ run: x }]', '    checkFiles: chekcs'), /suite.yaml:5:\d+ directory not found: .*chekcs/],
  [buildSuiteYaml('[{ run: x }]', '  - { id: a, prompt: x, checks: [{ run: x }] }'), 'duplicate case id "a"'],
  [buildSuiteYaml('[{ run: x }]', 'start: { folder: checks, commit: main }'), 'not both'],
  [buildSuiteYaml('[{ run: x }]', 'version: 2'), /suite.yaml:5:\d+ .*version/],
])('rejects an invalid suite with its line number: %#', (text, message) => {
  expect(() => readSuiteText(text)).toThrow(message);
});
