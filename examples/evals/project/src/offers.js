/** The lowest price among offers, in cents, or null when there are none. */
export function lowestPrice(offers) {
  const prices = offers.filter((offer) => offer.inStock).map((offer) => offer.cents);
  return prices.sort()[0] ?? null;
}
