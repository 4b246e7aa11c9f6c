import { git, machine, PERSONAS } from '@agentworkforce/testkit';
import { HARNESSES, realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { expect, test } from 'vitest';

test.each(HARNESSES)(
  'on %s, an overlay that makes every file read-only needs no consent, reads git and changes nothing',
  async (harness) => {
    const auditor = {
      id: 'auditor',
      extends: 'base',
      systemPrompt: 'Audit the change.',
      mount: { readonlyPatterns: ['*'] },
      tiers: { minimum: { harnessSettings: { reasoning: 'low', timeoutSeconds: 600 } } },
    };
    const m = machine({
      home: { [`${PERSONAS}/base.json`]: { id: 'base', harness, model: SCRIPTED_MODELS[harness] } },
      project: { [`${PERSONAS}/auditor.json`]: auditor, 'src/a.txt': 'one\n' },
    });
    const log = { shell: 'git log --format=%s' };
    const steps = [log, { shell: 'echo two >> a.txt' }, { write: 'report.md', contents: 'Findings.\n' }];
    const model = await realHarness(m, harness, { steps });

    const { stdout } = await m.cli(['run', 'auditor@minimum', 'Go.', '--json'], { cwd: `${m.project}/src` });
    expect(JSON.parse(stdout).status).toBe('completed');
    expect(model.requests[0]).toMatchObject({
      effort: 'low',
      instructions: expect.stringContaining('Audit the change.'),
    });
    expect(model.resultOf(log)).toContain('Start');
    expect(git(m.project, 'status', '--porcelain')).toBe('');
  },
);
