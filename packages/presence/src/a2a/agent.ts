import { findHarness } from '@agentworkforce/harness-kit';
import {
  consentFor,
  type LaunchOptions,
  type LaunchResult,
  obtainConsent,
  planLaunch,
  resume,
  run,
} from '@agentworkforce/session';
import { secretsOf, withoutSecrets } from '@agentworkforce/session/secrets';
import { applyInfluence, hasState } from '@agentworkforce/soul';
import { hasSoul, SECRET_MASK, WorkforceError } from '@agentworkforce/workload-router';
import { findPersona } from '../find-persona.js';

/** The outcome of a task, reported to the server's operator. */
export interface TaskReport {
  taskId: string;
  status: LaunchResult['status'] | 'rejected';
  sessionId?: string;
  /** Files pending `sessions apply`. */
  heldFiles: string[];
  error?: string;
}

export interface ServedAgent {
  /** Runs `prompt`, resuming `session` if given. Credentials are redacted from the output. */
  runTask(prompt: string, session: string | undefined, options: LaunchOptions): Promise<LaunchResult>;
  influence(message: unknown): Promise<object>;
  onTask?(report: TaskReport): void;
}

/** Denied without `learn`: a caller could use them to bypass the influence boundary or to delete memories. */
const SELF_MODIFYING_TOOLS = [
  'state_write',
  'commands_done',
  'signal_responses',
  'memory_store',
  'memory_supersede',
  'memory_forget',
  'reminder_add',
  'reminder_remove',
].map((tool) => `mcp__persona__${tool}`);

/** Validates the launch up front, so that configuration errors fail at startup instead of on the first task. */
export async function createServedAgent(
  selector: string,
  options: LaunchOptions,
  canLearn: boolean,
): Promise<ServedAgent> {
  const plan = await planLaunch(selector, { ...options, headless: true, prompt: 'A task' });
  const { consent, gaps } = plan;
  const { locations, persona } = findPersona(selector, options);
  await obtainConsent(consent ?? undefined, options.trust, locations.home);
  findHarness(plan, options.env ?? process.env);
  for (const { field, message } of gaps) persona.warn({ severity: 'warning', message: `${field}: ${message}` });
  return {
    async runTask(prompt, session, taskOptions) {
      const current = findPersona(selector, options);
      // `trust` covers the persona as it was at startup. The project's files may change while the server runs.
      const trust = options.trust === true && consentFor(current.resolution, locations)?.hash === consent?.hash;
      const deny = hasSoul(current.persona) && !canLearn ? SELF_MODIFYING_TOOLS : undefined;
      const { selection } = current.resolution;
      const inputValues = { ...selection.inputValues, ...options.inputs };
      const secrets = secretsOf(options.env ?? process.env, { ...selection, inputValues });
      const mask = (text: string): string => withoutSecrets(text, secrets, SECRET_MASK);
      const onHarnessEvent: LaunchOptions['onHarnessEvent'] = (event) =>
        taskOptions.onHarnessEvent?.(event.type === 'tool' ? event : { ...event, text: mask(event.text) });
      const launch = { ...options, ...taskOptions, onHarnessEvent, trust, deny };
      const result = await (session
        ? resume(session, { ...launch, prompt, headless: true })
        : run(selector, prompt, launch));
      const denials = result.denials.map((denial) => ({ ...denial, input: mask(denial.input) }));
      return { ...result, output: mask(result.output), error: result.error && mask(result.error), denials };
    },
    async influence(message) {
      const { persona: latest } = findPersona(selector, options);
      if (!hasState(latest)) throw new WorkforceError('no-soul', `"${latest.id}" has no state to influence`);
      const { state: _, ...patchResult } = await applyInfluence(latest, message);
      return patchResult;
    },
  };
}
