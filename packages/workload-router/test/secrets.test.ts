import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { findFileSecrets, maskText, redactSecrets, replacePersonaSecrets } from '../src/index.js';

/** Made-up secrets are assembled here, so that no scanner finds one in this file. */
const createBody = (length) => 'q7Zr2Lm9'.repeat(20).slice(0, length);
const GITHUB_TOKEN = `ghp_${createBody(36)}`;
const maskPersona = (persona) => replacePersonaSecrets(persona, () => '#');

function createPrivateKey(options = {}) {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return privateKey.export({ type: 'sec1', format: 'pem', ...options }).trim();
}

test.each([
  ['GitHub', GITHUB_TOKEN],
  ['fine-grained GitHub', `github_pat_${createBody(22)}_${createBody(59)}`],
  ['GitLab', `glpat-${createBody(20)}`],
  ['npm', `npm_${createBody(36)}`],
  ['Anthropic', `sk-ant-api03-${createBody(95)}`],
  ['Hugging Face', `hf_${createBody(34)}`],
  ['SendGrid', `SG.${createBody(22)}.${createBody(43)}`],
  ['AWS', `AKIA${createBody(16).toUpperCase()}`],
  ['Slack', `xoxb-1${createBody(30)}`],
  ['JWT', `eyJ${createBody(20)}.eyJ${createBody(40)}.${createBody(43)}`],
  ['PEM', createPrivateKey()],
  ['encrypted PEM', createPrivateKey({ cipher: 'aes-128-cbc', passphrase: 'test' })],
  ['JSON-escaped PEM', JSON.stringify(createPrivateKey()).slice(1, -1)],
])('maskText masks a whole %s secret', (_, secret) => {
  expect(maskText(`Use "${secret}", then stop.`)).toBe('Use "<secret>", then stop.');
});

test.each([
  [`postgres://app:${createBody(12)}@db/main`, 'postgres://app:<secret>@db/main'],
  [`Authorization: Bearer ${createBody(32)}.`, 'Authorization: Bearer <secret>.'],
  [`export SERVICE_TOKEN="${createBody(32)}"`, 'export SERVICE_TOKEN="<secret>"'],
])('maskText masks the generated value in %s', (text, expected) => {
  expect(maskText(text)).toBe(expected);
});

test.each([
  'Token: required. Password: whatever the user says.',
  'postgres://user:password@localhost/db',
  'Authorization: Bearer YOUR_ACCESS_TOKEN_GOES_HERE1',
  'client = Client(api_key=settings_for_version_2_client.key, token=read_base64_token_from_file())',
  'Use the task-scheduler-for-long-running-jobs2 at commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
  'http://localhost:8080?email=a1@example.com',
])('maskText keeps %s', (text) => {
  expect(maskText(text)).toBe(text);
});

test.each([
  ['GH', GITHUB_TOKEN, '#'],
  ['API_TOKEN', 'two words', '#'],
  ['Authorization', 'Bearer opaque', 'Bearer #'],
  ['REMOTE', `https://${GITHUB_TOKEN}@git.example/a`, 'https://#@git.example/a'],
  ['STORE', 'redis://:p@ss@cache/0', 'redis://:#@cache/0'],
  ['BLOB', 'https://blob.example/a?sv=1&sig=opaque%3D', 'https://blob.example/a?sv=1&sig=#'],
  ['DB', 'Server=db;Password=opaque;Port=1', 'Server=db;Password=#;Port=1'],
  ['ALERT_WEBHOOK', 'https://hooks.example/opaque', '#'],
  ['API_TOKEN', `\${PREFIX} ${GITHUB_TOKEN}`, '${PREFIX} #'],
  ['API_TOKEN', 'Bearer ${TOKEN}', undefined],
  ['TOKEN_FILE', '/run/token', undefined],
  ['TOKEN_URL', 'https://auth.example/token', undefined],
  ['MAX_TOKENS', '4096', undefined],
])('the setting %s=%s is shown as %s', (name, value, expected = value) => {
  expect(maskPersona({ env: { [name]: value } }).env[name]).toBe(expected);
});

test.each([
  [['--token', 'opaque', '--port', '80'], '--token # --port 80'],
  [['--token', '--verbose'], '--token --verbose'],
  [['--token', 'b3BhcXVl=='], '--token #'],
  [['--api-key=two words'], '--api-key=#'],
  [['-H', 'Cookie: a=1; b=2'], '-H Cookie: #'],
  [['-e', 'DB_PASSWORD=x$y'], '-e DB_PASSWORD=#'],
  [['-c', 'TOKEN=opaque serve --password "ab/c!d" --key ./a.pem'], '-c TOKEN=# serve --password "#" --key ./a.pem'],
  [['-c', 'TOKEN=$(cat token) serve'], '-c TOKEN=$(cat token) serve'],
])('the command %j is shown as %s', (command, expected) => {
  expect(maskPersona({ rhythm: { heartbeat: { command } } }).rhythm.heartbeat.command.join(' ')).toBe(expected);
});

test('names mark secrets in settings, but not in prose or permission rules', () => {
  const prose = { systemPrompt: 'Key: findings first', permissions: { deny: ['Bash(gh --with-token something)'] } };
  expect(
    maskPersona({
      ...prose,
      inputs: { API_KEY: { default: 'opaque', env: 'THE_KEY', description: 'Key: required' }, STYLE: 'Key: findings' },
      argumentPresets: [{ name: 'a', overrides: { service: { apiKey: 'opaque' } } }],
    }),
  ).toEqual({
    ...prose,
    inputs: { API_KEY: { default: '#', env: 'THE_KEY', description: 'Key: required' }, STYLE: 'Key: findings' },
    argumentPresets: [{ name: 'a', overrides: { service: { apiKey: '#' } } }],
  });
});

test.each([
  ['.env.local', 1],
  ['.env.example', 0],
  ['notes.md', 0],
])('an assignment by name in %s gives %i matches', (path, matchCount) => {
  expect(findFileSecrets(path, 'PORT=80\r\nexport DB_PASSWORD="opaque"\r\n')).toHaveLength(matchCount);
});

test('redactSecrets replaces the longest known value first, then the known formats', () => {
  const secrets = [
    ['SHORT', 'opaque'],
    ['LONG', 'opaque-$&-suffix'],
  ];
  expect(redactSecrets(`opaque-$&-suffix opaque ${GITHUB_TOKEN}`, secrets)).toBe('${LONG} ${SHORT} <secret>');
});
