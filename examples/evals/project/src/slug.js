/** A product's name as part of a URL. */
export function slug(name) {
  return name.toLowerCase().replaceAll(' ', '-');
}
