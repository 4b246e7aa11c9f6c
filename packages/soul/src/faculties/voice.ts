import type { Faculty } from '@agentworkforce/workload-router';
import { findCircadianPhase } from '../rhythm/clock.js';
import { hasState, type SoulPersona } from '../soul-persona.js';
import { clamp } from '../state/bounds.js';
import { readState } from '../state/state.js';
import { requestBytes } from './request.js';
import type { Service } from './service.js';

/** Returns the audio of `text` in the persona's voice. */
export function synthesizeSpeech(
  service: Service,
  text: string,
  persona: SoulPersona,
  signal?: AbortSignal,
): Promise<Buffer> {
  const { provider, voiceId, model } = service.faculty;
  if (provider === 'elevenlabs') {
    const voice = encodeURIComponent(voiceId ?? 'JBFqnCBsd6RMkjVDRZzb');
    const body = {
      text,
      model_id: model ?? 'eleven_multilingual_v2',
      voice_settings: computeVoiceSettings(service.faculty, persona),
    };
    return requestBytes(service, `/v1/text-to-speech/${voice}?output_format=mp3_44100_128`, { body, signal });
  }
  const body =
    provider === 'openai'
      ? { model: model ?? 'tts-1-hd', input: text, voice: voiceId ?? 'nova', response_format: 'mp3' }
      : { model, input: text, voice: voiceId ?? 'default' };
  return requestBytes(service, '/v1/audio/speech', { body, signal });
}

/** The relationship stage selects the base settings. The mood and the circadian phase add deltas. */
function computeVoiceSettings(faculty: Faculty, persona: SoulPersona): object {
  const state = hasState(persona) ? readState(persona) : undefined;
  const base = { ...faculty, ...(state && faculty.voiceEmotionMap?.[state.relationship.stage]) };
  const isCurrent = ([name]: [string, unknown]): boolean => name.toLowerCase() === state?.mood.current.toLowerCase();
  const mood = Object.entries(faculty.moodModifiers ?? {}).find(isCurrent)?.[1];
  const hour = findCircadianPhase(persona.rhythm, new Date())?.voice;
  const sumClamped = (...parts: (number | undefined)[]): number => {
    const total = parts.reduce<number>((before, part = 0) => before + part, 0);
    return clamp(Math.round(total * 1000) / 1000, [0, 1]);
  };
  return {
    stability: sumClamped(base.stability ?? 0.5, mood?.stability_delta, hour?.stability_delta),
    similarity_boost: sumClamped(base.similarity_boost ?? 0.75, hour?.similarity_delta),
    style: sumClamped(base.style_exaggeration, mood?.style_exaggeration_delta),
  };
}
