import { chmodSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { scratchDir } from './scratch.js';

/** Vitest's global setup: gives the run one temporary folder, and removes it at the end. */
export default function setup(): () => Promise<void> {
  const folder = scratchDir();
  // Tests that switch to an ordinary user make their own folders in it.
  chmodSync(folder, 0o1777);
  process.env.TMPDIR = folder;
  return () => rm(folder, { recursive: true, force: true });
}
