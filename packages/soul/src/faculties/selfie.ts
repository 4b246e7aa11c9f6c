import { readFileSync } from 'node:fs';
import { fileOf } from '@agentworkforce/workload-router';
import type { Inputs } from '../check-input.js';
import type { SoulPersona } from '../soul-persona.js';
import { detectMediaFormat } from './media-types.js';
import { downloadFile, requestJson, ServiceError } from './request.js';
import { FacultyConfigError, type Service } from './service.js';

const MODEL = '/xai/grok-imagine-image';
const CLOTHING_PATTERN = /\b(wear(s|ing)?|outfit|clothes|dress(ed)?|suit|fashion|jacket|coat|full[- ]body|mirror)\b/i;
const CLOSE_UP_PATTERN =
  /\b(caf[eé]|restaurant|beach|park|city|street|close[- ]?up|portrait|face|eyes|smil(e|ing))(?![a-z])/i;
const FRAMINGS = {
  mirror: 'A full-length selfie in a mirror, with the phone in view',
  direct: "A close selfie from arm's length, eyes on the lens, with no phone in view",
};

/** Generates an image of the persona by editing `referenceImage`, or from its description if there is none. */
export async function takeSelfie(
  service: Service,
  {
    scene,
    mode = CLOSE_UP_PATTERN.test(scene) && !CLOTHING_PATTERN.test(scene) ? 'direct' : 'mirror',
  }: Inputs['selfie_take'],
  { soul, body }: SoulPersona,
  signal?: AbortSignal,
): Promise<Buffer> {
  const { referenceImage, creature, age, vibe } = soul?.aesthetic ?? {};
  const appearance = [creature, age && `aged ${age}`, vibe, body?.physical?.description].filter(Boolean).join(', ');
  const subject = referenceImage ? 'the one in the picture, with the same face' : appearance || 'an AI character';
  const style = body?.appearance?.style;
  const { images } = await requestJson<{ images?: { url?: unknown }[] }>(
    service,
    referenceImage ? `${MODEL}/edit` : MODEL,
    {
      body: {
        prompt: `${FRAMINGS[mode]}. Subject: ${subject}. Scene: ${scene}${style ? `. Style: ${style}` : ''}`,
        num_images: 1,
        output_format: 'jpeg',
        // Returns the image inline and keeps it out of the service's request history.
        sync_mode: true,
        ...(referenceImage && { image_urls: [toImageUrl(referenceImage)] }),
      },
      signal,
    },
  );
  const url = images?.[0]?.url;
  if (typeof url !== 'string') throw new ServiceError(service, 'made no picture');
  return downloadFile(service, url, signal);
}

function toImageUrl(reference: string): string {
  const path = fileOf(reference);
  if (path === undefined) return reference;
  const bytes = readFileSync(path);
  const format = detectMediaFormat(bytes, 'image');
  if (!format) throw new FacultyConfigError(`${path} is not a JPEG, PNG or WebP image, so it was not sent`);
  return `data:image/${format};base64,${bytes.toString('base64')}`;
}
