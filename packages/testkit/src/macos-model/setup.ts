// Vitest's setup file for the second run of the sandbox's tests.
import './preload.cjs';
import { join } from 'node:path';
import { expect, inject } from 'vitest';

process.env.MACOS_MODEL_PRELOAD = join(import.meta.dirname, 'preload.cjs');
// The mount is about ten times slower than the disk.
process.env.PROPERTY_CASES ??= '10';
// It serves only its owner, and the CLI's tests switch to another user. The durability tests do not depend on names.
const isLibraryTest = /\/packages\/sandbox\/test\/(?!durability)/.test(expect.getState().testPath ?? '');
const directory = inject('insensitiveDirectory');
if (directory && isLibraryTest) process.env.TMPDIR = directory;
