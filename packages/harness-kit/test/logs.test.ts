import { join } from 'node:path';
import { readText, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { describe, expect, test } from 'vitest';
import { readClaudeLogs } from '../src/claude/logs.js';
import { readCodexLogs } from '../src/codex/logs.js';
import { linesFromEnd } from '../src/log-files.js';

const since = Date.now() - 60_000;
const [OLD, NEW] = [since - 1, since + 1];
const timestamp = (time) => new Date(time).toISOString();

/** Reads files of JSON lines. The conversations are those named in `logs`. */
function read(reader, files, logs) {
  const root = scratchDir();
  for (const [path, lines] of Object.entries(files)) {
    writeFiles(root, { [path]: lines.map((line) => (line.type ? `${JSON.stringify(line)}\n` : line)).join('') });
  }
  const paths = new Map(Object.entries(logs).map(([id, path]) => [id, join(root, path)]));
  return reader({ logs: paths, since }).map(({ usage, costUsd }) => [usage.inputTokens, costUsd]);
}

test('gives the lines of a log backwards, whatever their length', () => {
  const root = scratchDir();
  writeFiles(root, { log: ['', 'é'.repeat(400_001), 'a', '', 'x'.repeat(2 ** 18 - 2), 'b'].join('\n') });
  const lines = [...linesFromEnd(join(root, 'log'))].map(String);
  expect(lines.reverse().join('\n') === readText(root, 'log')).toBe(true);
  expect(lines).toHaveLength(6);
});

describe("Claude Code's log", () => {
  const reply = (id, time, tokens = 1) => ({
    type: 'assistant',
    timestamp: timestamp(time),
    message: { id, model: 'm', usage: { input_tokens: tokens } },
  });
  const totals = (startTime, tokens, more = {}) => ({
    type: 'cost-state',
    startTime,
    modelUsage: { m: { inputTokens: tokens, costUSD: tokens * 2 } },
    ...more,
  });
  const earlier = [reply('a', OLD), totals(OLD, 10)];
  const command = { type: 'user', timestamp: timestamp(NEW) };

  test.each([
    ['a resume with only a compaction', [...earlier, command, totals(OLD, 13), totals(OLD, 13)], [[3, 6]]],
    ['a resume with nothing said', [...earlier, totals(OLD, 10)], []],
    ['a conversation left and reopened', [...earlier, command, totals(OLD, 12), command, totals(OLD, 15)], [[5, 10]]],
    ['a guessed cost', [reply('a', NEW), totals(NEW, 4, { hasUnknownModelCost: true })], [[4, null]]],
    ['totals with no earlier ones', [reply('a', OLD), reply('b', NEW, 2), totals(OLD, 99)], [[2, null]]],
    ['a killed run', [...earlier, reply('b', NEW, 1), reply('b', NEW, 5), '{"type":"assistant","mess'], [[5, null]]],
    ['a tool result that quotes totals', [...earlier, { ...command, toolUseResult: totals(NEW, 99) }], []],
  ])('%s', (_, lines, expected) => {
    expect(read(readClaudeLogs, { 'c.jsonl': lines }, { c: 'c.jsonl' })).toEqual(expected);
  });

  test('every conversation of a launch counts, and the subagents of one that has no totals', () => {
    const files = {
      'c.jsonl': [...earlier, command, totals(OLD, 11)],
      'd.jsonl': [reply('b', NEW, 2)],
      'd/subagents/agent-1.jsonl': [reply('c', NEW, 3)],
    };
    expect(read(readClaudeLogs, files, { c: 'c.jsonl', d: 'd.jsonl', e: 'absent.jsonl' })).toEqual([
      [1, 2],
      [2, null],
      [3, null],
    ]);
  });
});

test("Codex's logs give this launch's responses, and not an earlier launch's, a copy or a neighbour's", () => {
  const response = (session_id, thread_id, time, input_tokens) => ({
    type: 'token_usage_record',
    timestamp: timestamp(time),
    payload: { session_id, thread_id, usage: { input_tokens, cached_input_tokens: 1 } },
  });
  const files = {
    '2030/12/31/rollout-ours.jsonl': [response('ours', 'ours', OLD, 100), response('ours', 'ours', NEW, 2)],
    '2031/01/01/rollout-child.jsonl': [response('ours', 'ours', NEW, 100), response('ours', 'child', NEW, 3)],
    '2031/01/01/rollout-other.jsonl': [response('other', 'other', NEW, 100)],
  };
  expect(read(readCodexLogs, files, { ours: '2030/12/31/rollout-ours.jsonl' })).toEqual([
    [1, null],
    [2, null],
  ]);
});
