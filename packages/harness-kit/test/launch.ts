import { join } from 'node:path';
import type { Machine } from '@agentworkforce/testkit';
import { SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { buildPlan } from '../src/index.js';

let launches = 0;

/** Plans a headless launch in a scratch machine's project. `persona` has the runtime's fields beside the others. */
export function planFor(m: Machine, harness, persona = {}, request = {}) {
  const { model = SCRIPTED_MODELS[harness], systemPrompt = 'You are a test.', harnessSettings = {}, ...rest } = persona;
  const runtime = { harness, model, systemPrompt, harnessSettings };
  const stageDir = join(m.root, `stage-${++launches}`);
  return buildPlan({
    selection: { personaId: 'tester', tier: 'best-value', rationale: 'test', skills: [], runtime, ...rest },
    env: m.env,
    headless: true,
    prompt: 'Go.',
    ...request,
    place: { projectRoot: m.project, workRoot: m.project, cwd: m.project, stageDir, sandboxed: true, ...request.place },
  });
}
