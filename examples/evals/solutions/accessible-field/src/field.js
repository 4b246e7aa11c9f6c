/** The HTML of one text field of the checkout form. */
export function field({ name, label, value = '', error }) {
  const id = escaped(name);
  const state = error ? ` aria-invalid="true" aria-describedby="${id}-error"` : '';
  const message = error ? `<span class="error" id="${id}-error">${escaped(error)}</span>` : '';
  const input = `<input id="${id}" name="${id}" value="${escaped(value)}"${state}>`;
  return `<div><label for="${id}">${escaped(label)}</label>${input}${message}</div>`;
}

function escaped(text) {
  return String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
