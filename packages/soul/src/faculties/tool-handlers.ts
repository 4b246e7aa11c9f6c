import { readFileSync } from 'node:fs';
import { type Env, type FacultyName, WorkforceError } from '@agentworkforce/workload-router';
import { checkInput } from '../check-input.js';
import type { SoulPersona } from '../soul-persona.js';
import { reportGaps } from '../state/signals.js';
import type { ToolHandlers } from '../tool-names.js';
import { createAvatarBridge } from './avatar.js';
import { createMediaGenerator, type MediaOptions } from './media.js';
import type { MediaKind } from './media-types.js';
import { prepareMusicRequest } from './music.js';
import { getFacultyService, getFailureSignal } from './readiness.js';
import { takeSelfie } from './selfie.js';
import { FacultyConfigError, type Service } from './service.js';
import { synthesizeSpeech } from './voice.js';

export interface FacultyOptions extends MediaOptions {
  /** The launcher's environment, including API keys. */
  env: Env;
  signal?: AbortSignal;
}

/** Creates the voice, music, selfie and avatar tool handlers for one launch. */
export function createFacultyCalls(
  persona: SoulPersona,
  options: FacultyOptions,
): { calls: ToolHandlers; finish(): Promise<void> } {
  const { env, signal } = options;
  const media = createMediaGenerator(persona, options);
  const sendUtterance = createAvatarBridge(persona, signal);

  function requireService(name: FacultyName): Service {
    const facultyService = getFacultyService(persona, name, env);
    if (!facultyService) throw new FacultyConfigError(`"${persona.id}" has no ${name}`);
    return facultyService;
  }

  async function generateMedia(
    name: FacultyName,
    kind: MediaKind,
    createProducer: (requireService: Service) => () => Promise<Buffer>,
  ) {
    const reportAndRethrow = async (error: unknown): Promise<never> => {
      await reportGaps(persona, [getFailureSignal(name, error) ?? []].flat());
      throw error;
    };
    const readyService = await Promise.resolve(name).then(requireService).catch(reportAndRethrow);
    const produce = createProducer(readyService);
    return media.generate(readyService, kind, () => produce().catch(reportAndRethrow));
  }

  const calls: ToolHandlers = {
    voice_speak(input) {
      const { text } = checkInput('voice_speak', input);
      return generateMedia('voice', 'audio', (voice) => async () => synthesizeSpeech(voice, text, persona, signal));
    },
    music_compose(input) {
      const musicInput = checkInput('music_compose', input);
      return generateMedia('music', 'audio', (music) => prepareMusicRequest(music, musicInput, signal));
    },
    selfie_take(input) {
      const selfieInput = checkInput('selfie_take', input);
      return generateMedia('selfie', 'image', (selfie) => () => takeSelfie(selfie, selfieInput, persona, signal));
    },
    media_wait: media.waitForJobs,
    async avatar_say(input) {
      const { audio, ...utterance } = checkInput('avatar_say', input);
      const path = audio && media.findPath(audio);
      if (audio && !path) throw new WorkforceError('invalid-input', 'audio must be a file made in this conversation');
      try {
        await sendUtterance(requireService('avatar'), { ...utterance, audio: path ? readFileSync(path) : undefined });
        return { shown: true };
      } catch (error) {
        await reportGaps(persona, [getFailureSignal('avatar', error) ?? { faculty: 'avatar', reason: 'unavailable' }]);
        const instead = 'Give the text in your reply, and do not claim that the avatar said it.';
        return { shown: false, reason: (error as Error).message, instead, text: utterance.text };
      }
    },
  };
  return { calls, finish: media.finish };
}
