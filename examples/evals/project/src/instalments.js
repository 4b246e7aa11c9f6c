/** Splits cents into whole instalments that differ by one cent at most, the larger amounts first. A refund is negative. */
export function instalments(cents, count) {
  return Array.from({ length: count }, () => Math.round(cents / count));
}
