// Makes a Node process on Linux take the code paths of macOS: its platform is `darwin`, and it has no /proc.
const fs = require('node:fs');

Object.defineProperty(process, 'platform', { value: 'darwin' });
for (const name of ['existsSync', 'lstatSync', 'openSync', 'readdirSync', 'readFileSync', 'readlinkSync', 'statSync']) {
  const original = fs[name];
  const hideProc = (path) => (typeof path === 'string' ? path.replace(/^\/proc(?=\/|$)/, '/no-proc') : path);
  fs[name] = (path, ...args) => original(hideProc(path), ...args);
}
require('node:module').syncBuiltinESMExports();
