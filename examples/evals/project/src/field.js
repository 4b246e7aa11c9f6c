/** The HTML of one text field of the checkout form. */
export function field({ name, label, value = '', error }) {
  const message = error ? `<span class="error">${error}</span>` : '';
  return `<div><span>${label}</span><input name="${name}" value="${value}">${message}</div>`;
}
