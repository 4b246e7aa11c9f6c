const SECONDS = { s: 1, m: 60, h: 3600 };

/** The seconds in a text such as "15m". */
export function parseDuration(text) {
  return Number.parseInt(text, 10) * SECONDS[text.at(-1)];
}
