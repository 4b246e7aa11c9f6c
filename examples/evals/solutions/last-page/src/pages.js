/** One page of a list. Pages count from 1, a number out of range gives the nearest page, and an empty list has one. */
export function paginate(items, page, size) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const current = Math.min(Math.max(page, 1), pages);
  return { page: current, pages, items: items.slice((current - 1) * size, current * size) };
}
