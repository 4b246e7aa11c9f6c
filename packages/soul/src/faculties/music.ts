import { WorkforceError } from '@agentworkforce/workload-router';
import type { Inputs } from '../check-input.js';
import { requestBytes } from './request.js';
import type { Service } from './service.js';

/** Returns a function that sends the music request. Throws if both `lyrics` and `instrumental` are set. */
export function prepareMusicRequest(
  service: Service,
  { description, lyrics, instrumental, seconds }: Inputs['music_compose'],
  signal?: AbortSignal,
): () => Promise<Buffer> {
  if (lyrics && instrumental) throw new WorkforceError('invalid-input', 'an instrumental piece has no lyrics');
  const body = {
    prompt: lyrics ? `${description}\n\nLyrics:\n${lyrics}` : description,
    model_id: service.faculty.model ?? 'music_v1',
    music_length_ms: seconds && seconds * 1000,
    force_instrumental: instrumental,
  };
  return () => requestBytes(service, '/v1/music?output_format=mp3_44100_128', { body, signal });
}
