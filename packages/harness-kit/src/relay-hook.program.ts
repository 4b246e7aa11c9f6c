// A hook of Claude Code and Codex that hands its input to the launcher, whose URL is its argument.
import { readFileSync } from 'node:fs';
import { postHook } from './post-hook.js';

void postHook(process.argv[2] ?? '', readFileSync(0)).then((answer) => process.stdout.write(answer));
