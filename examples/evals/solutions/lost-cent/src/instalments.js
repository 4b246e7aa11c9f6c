/** Splits cents into whole instalments that differ by one cent at most, the larger amounts first. A refund is negative. */
export function instalments(cents, count) {
  const [share, rest] = [Math.trunc(cents / count), Math.abs(cents % count)];
  return Array.from({ length: count }, (_, index) => share + (index < rest ? Math.sign(cents) : 0));
}
