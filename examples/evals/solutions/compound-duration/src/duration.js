const SECONDS = [86400, 3600, 60, 1];

/** The seconds in a text such as "1h30m". */
export function parseDuration(text) {
  const parts = /^(?=.)(?:(\d+)d)?(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(text);
  if (!parts) throw new RangeError(`not a duration: ${text}`);
  return SECONDS.reduce((total, seconds, index) => total + seconds * Number(parts[index + 1] ?? 0), 0);
}
