import { setImmediate } from 'node:timers/promises';
import { answerHooks, resolvePersonaInputs } from '@agentworkforce/harness-kit';
import { readMarkdownField, type SoulPersona, type SoulPrompt, trackDrift } from '@agentworkforce/soul';
import { renderPersonaInputs } from '@agentworkforce/workload-router';
import type { PreparedLaunch } from '../prepare.js';
import { secretsOf, withoutSecrets } from '../secrets.js';
import type { Route } from './endpoint.js';

/** Scores the launch's replies, and answers its hooks with the persona when that is due. */
export function hookRoute(persona: SoulPersona, { identity }: SoulPrompt, { selection, env }: PreparedLaunch): Route {
  const { values } = resolvePersonaInputs(selection.inputs, selection.inputValues, env);
  const { runtime, claudeMd, claudeMdContent, agentsMd, agentsMdContent } = selection;
  const sidecarOf = (inline?: string, path?: string): string | undefined =>
    inline === undefined ? path && readMarkdownField(`file:${path}`) : renderPersonaInputs(inline, values);
  const [forClaude, forOthers] = [sidecarOf(claudeMdContent, claudeMd), sidecarOf(agentsMdContent, agentsMd)];
  const sidecar = runtime.harness === 'claude' ? (forClaude ?? forOthers) : (forOthers ?? forClaude);
  const parts = new Set([identity, renderPersonaInputs(runtime.systemPrompt, values), sidecar]);

  const secrets = secretsOf(env, selection);
  const redact = (text: string): string => withoutSecrets(text, secrets);
  const tracker = trackDrift(persona, [...parts].filter(Boolean).join('\n\n'), redact);
  // The pause lets the answer to the hook go out first.
  const hooks = answerHooks({ ...tracker, replied: (...turn) => setImmediate().then(() => tracker.replied(...turn)) });
  return {
    finish: hooks.finish,
    async answer(input) {
      const answer = hooks.answer(input).catch(({ message }: Error) => {
        persona.warn({ severity: 'warning', message: `a reply was not scored: ${message}` });
        return {};
      });
      // A reply is scored while the user reads it. The next hook waits its turn, so it sees the score.
      return (input as { hook_event_name?: string } | null)?.hook_event_name === 'Stop' ? {} : answer;
    },
  };
}
