export type MediaKind = 'audio' | 'image';

/** Magic bytes in hexadecimal, by file extension. */
const SIGNATURES: Record<MediaKind, Record<string, RegExp>> = {
  audio: { mp3: /^(494433|ff[ef][23ab])/, wav: /^52494646.{8}57415645/, ogg: /^4f676753/, flac: /^664c6143/ },
  image: { jpeg: /^ffd8ff/, png: /^89504e47/, webp: /^52494646.{8}57454250/ },
};

/**
 * Detects the format from magic bytes, ignoring name and Content-Type. Returns `undefined` if `bytes` is not of `kind`.
 */
export function detectMediaFormat(bytes: Buffer, kind: MediaKind): string | undefined {
  const start = bytes.toString('hex', 0, 12);
  return Object.entries(SIGNATURES[kind]).find(([, signature]) => signature.test(start))?.[0];
}
