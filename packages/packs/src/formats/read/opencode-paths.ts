/** OpenCode's `*` crosses folders and its paths start at the project's root. This is the same in gitignore syntax. */
export function toPathPattern(pattern: string): string {
  const parts = pattern
    .replace(/^\$HOME\//, '~/')
    .replace(/^\.\//, '')
    .split('/');
  if (parts.length === 1) return pattern.startsWith('*') ? pattern : `./${parts[0]}`;
  const crossing = parts.map((part, index) => {
    if (/^\*+$/.test(part)) return '**';
    return part.startsWith('*') && !/^\*+$/.test(parts[index - 1] ?? '') ? `**/${part}` : part;
  });
  return (pattern.startsWith('/') ? '/' : '') + crossing.join('/');
}
