/** Where Homebrew puts the GNU tools that the sandbox's test scripts use. On Linux they are the system's own. */
export const GNU_TOOLS: string[] =
  process.platform === 'darwin'
    ? ['coreutils', 'findutils', 'gnu-sed'].map((name) => `/opt/homebrew/opt/${name}/libexec/gnubin`)
    : [];
