// Maps a request to an intent, resolves a persona of the example pack, and prints what a spawner needs.
//   corepack pnpm tsx examples/openclaw-routing.ts "prepare the next release"
import { fileURLToPath } from 'node:url';
import { type PersonaIntent, usePersona } from '@agentworkforce/workload-router';

const PACK = fileURLToPath(new URL('acme-personas/personas', import.meta.url));

function intentOf(request: string): PersonaIntent {
  return /\b(release|publish|changelog|version)\b/i.test(request) ? 'release' : 'review';
}

const request = process.argv[2] ?? 'review the diff on this branch';
const { selection, install } = usePersona(intentOf(request), { personaDirs: [PACK] });

const spawn = {
  task: request,
  persona: selection.personaId,
  tier: selection.tier,
  why: selection.rationale,
  harness: selection.runtime.harness,
  model: selection.runtime.model,
  thinking: selection.runtime.harnessSettings.reasoning,
  timeoutSeconds: selection.runtime.harnessSettings.timeoutSeconds,
  before: install.commandString,
  after: install.cleanupCommandString,
};
console.log(JSON.stringify(spawn, null, 2));
