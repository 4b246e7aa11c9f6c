import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import { sync as writeFileAtomic } from 'write-file-atomic';
import { readTextFile } from '../reading/data-file.js';
import type { FieldPath } from '../reading/syntax.js';
import type { Config } from './config.js';

/** Sets one value in the user's config, or removes it when undefined. Other keys and comments stay. */
export function editConfig(
  { path }: Config,
  field: FieldPath,
  value: unknown,
  options: { insert?: boolean } = {},
): void {
  const text = existsSync(path) ? readTextFile(path) : '{\n  "version": 1\n}\n';
  const edits = modify(text, [...field], value, {
    isArrayInsertion: options.insert,
    formattingOptions: { insertSpaces: true, tabSize: 2 },
  });
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic(path, applyEdits(text, edits));
}
