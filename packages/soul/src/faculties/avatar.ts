import type { SoulPersona } from '../soul-persona.js';
import { requestJson, ServiceError } from './request.js';
import type { Service } from './service.js';

export interface Utterance {
  text: string;
  form?: string;
  audio?: Buffer;
}

/**
 * Returns a function that sends utterances to the avatar runtime. The first call starts the launch's single session.
 */
export function createAvatarBridge(
  { id, body }: SoulPersona,
  signal?: AbortSignal,
): (service: Service, utterance: Utterance) => Promise<void> {
  let session: { id: string; form: string } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function sendUtterance(service: Service, { text, form, audio }: Utterance): Promise<void> {
    const post = <T>(path: string, fields: object): Promise<T> => requestJson(service, path, { body: fields, signal });
    // Clear `session` until this utterance succeeds: a restarted runtime rejects the old session id.
    let current = session;
    session = undefined;
    if (!current) {
      const startParameters = { personaId: id, form: form ?? 'image', model3Url: body?.appearance?.model3d };
      const { sessionId } = await post<{ sessionId?: unknown }>('/v1/session/start', startParameters);
      if (typeof sessionId !== 'string') throw new ServiceError(service, 'started no session');
      current = { id: sessionId, form: startParameters.form };
    }
    const sessionId = current.id;
    if (form && form !== current.form) await post('/v1/form/switch', { sessionId, form });
    if (audio) await post('/v1/input/audio', { sessionId, audioBase64: audio.toString('base64') });
    else await post('/v1/input/text', { sessionId, text });
    session = { id: sessionId, form: form ?? current.form };
  }

  return (service, utterance) => {
    const result = queue.then(() => sendUtterance(service, utterance));
    queue = result.catch(() => {});
    return result;
  };
}
