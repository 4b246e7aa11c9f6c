/** Remembers what an async function gave for each key. Callers that ask at the same time share one call. */
export function cached(load) {
  const known = new Map();
  return (key) => {
    if (!known.has(key)) {
      known.set(key, load(key));
      known.get(key).catch(() => known.delete(key));
    }
    return known.get(key);
  };
}
