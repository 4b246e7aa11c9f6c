import {
  baseUrlFault,
  type Env,
  FACULTY_PROVIDERS,
  type Faculty,
  facultyVariables,
  keyVariable,
  WorkforceError,
} from '@agentworkforce/workload-router';

/** The resolved configuration of a faculty's external service. */
export interface Service {
  /** The faculty, with defaults from environment variables applied. */
  faculty: Faculty;
  title: string;
  baseUrl: string;
  timeoutSeconds: number;
  key?: string;
  /** Authentication headers. */
  headers: Record<string, string>;
  /** The user's proxy settings. */
  proxy: { httpProxy: string; httpsProxy: string; noProxy: string };
}

interface Vendor {
  title: string;
  baseUrl: string;
  /** Environment variables that may hold the API key, in order of precedence. */
  keys: string[];
  keyIsOptional?: boolean;
  header: [name: string, prefix: string];
}

const BEARER: Vendor['header'] = ['authorization', 'Bearer '];
const ELEVENLABS: Vendor = {
  title: 'ElevenLabs',
  baseUrl: 'https://api.elevenlabs.io',
  keys: ['ELEVENLABS_API_KEY'],
  header: ['xi-api-key', ''],
};

/** Keyed by provider, or by faculty name if the faculty has a single provider. */
const VENDORS: Record<string, Vendor> = {
  elevenlabs: { ...ELEVENLABS, keys: [...ELEVENLABS.keys, 'TTS_API_KEY'] },
  openai: { title: 'OpenAI', baseUrl: 'https://api.openai.com', keys: ['TTS_API_KEY'], header: BEARER },
  qwen3: { title: 'Qwen3-TTS', baseUrl: 'http://127.0.0.1:8080', keys: [], keyIsOptional: true, header: BEARER },
  music: ELEVENLABS,
  selfie: { title: 'fal.ai', baseUrl: 'https://fal.run', keys: ['FAL_KEY'], header: ['authorization', 'Key '] },
  avatar: {
    title: 'the avatar runtime',
    baseUrl: 'http://127.0.0.1:3721',
    keys: ['AVATAR_API_KEY'],
    keyIsOptional: true,
    header: BEARER,
  },
  mem0: {
    title: 'Mem0',
    baseUrl: 'https://api.mem0.ai',
    keys: ['MEM0_API_KEY', 'MEMORY_API_KEY'],
    header: ['authorization', 'Token '],
  },
  zep: {
    title: 'Zep',
    baseUrl: 'https://api.getzep.com',
    keys: ['ZEP_API_KEY', 'MEMORY_API_KEY'],
    header: ['authorization', 'Api-Key '],
  },
};

const TIMEOUT_SECONDS = { voice: 120, music: 600, selfie: 120, avatar: 10, memory: 10, reminder: 0 };
/** Vendor clients accept a base URL with this suffix. Our request paths already include it, except for fal.ai. */
const VERSION_PATH = /(?<!\/)\/(v1|api\/v2)$/;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** Variables that apply only to the provider selected by `TTS_PROVIDER` or `MEMORY_PROVIDER`. */
const PROVIDER_SCOPED_VARIABLE = /^(TTS|MEMORY)_/;

/** A misconfigured faculty. `missing` is the environment variable to set or correct. */
export class FacultyConfigError extends WorkforceError {
  readonly missing: string | undefined;

  constructor(message: string, missing?: string) {
    super('capability-gap', message);
    this.missing = missing;
  }
}

/** Returns `undefined` if the faculty needs no service. Throws `FacultyConfigError` if the configuration is invalid. */
export function createService(declaredFaculty: Faculty, environment: Env): Service | undefined {
  const { faculty, env } = applyEnvDefaults(declaredFaculty, environment);
  const vendor = VENDORS[faculty.provider ?? faculty.name];
  if (!vendor) return undefined;
  const { title, keyIsOptional, header } = vendor;
  const declaredVariable = faculty.apiKey && keyVariable(faculty.apiKey);
  const variables = declaredVariable ? [declaredVariable] : vendor.keys;
  const variable = variables.find((name) => env[name]?.trim());
  const key = variable && env[variable]?.trim();
  if (!key && (declaredVariable || !keyIsOptional)) {
    throw new FacultyConfigError(`${faculty.name} needs a key for ${title}: set ${variables[0]}`, variables[0]);
  }
  if (key && !/^[!-~]+$/.test(key))
    throw new FacultyConfigError(`${variable} holds characters that no key has`, variable);

  const address = (faculty.baseUrl ?? vendor.baseUrl).replace(/\/+$/, '');
  const baseUrl = faculty.name === 'selfie' ? address : address.replace(VERSION_PATH, '');
  const { protocol, hostname } = new URL(baseUrl);
  if (key && protocol === 'http:' && !LOOPBACK.test(hostname)) {
    throw new FacultyConfigError(`${faculty.name} does not send ${variable} to ${hostname} unencrypted: use https`);
  }
  const timeoutSeconds = faculty.timeoutSeconds ?? TIMEOUT_SECONDS[faculty.name];
  const headers = key ? { [header[0]]: header[1] + key } : {};
  return { faculty, title, baseUrl, timeoutSeconds, key, headers, proxy: getProxyConfig(hostname, env) };
}

function getProxyConfig(hostname: string, env: Env): Service['proxy'] {
  const readVariable = (name: string): string => env[name] ?? env[name.toUpperCase()] ?? '';
  const noProxy = LOOPBACK.test(hostname) ? '*' : readVariable('no_proxy');
  return { httpProxy: readVariable('http_proxy'), httpsProxy: readVariable('https_proxy'), noProxy };
}

/** Lists every environment variable that may hold this faculty's API key. */
export function listKeyVariables({ name, apiKey = '' }: Faculty): string[] {
  const defaultVariables = (FACULTY_PROVIDERS[name] ?? [name]).flatMap((vendor) => VENDORS[vendor]?.keys ?? []);
  return [...new Set([keyVariable(apiKey) ?? [], defaultVariables].flat())];
}

/** Fills the settings that `declaredFaculty` omits from environment variables. */
function applyEnvDefaults(declaredFaculty: Faculty, fullEnv: Env): { faculty: Faculty; env: Env } {
  const providerVariable = facultyVariables(declaredFaculty).provider;
  const envProvider = providerVariable && fullEnv[providerVariable]?.trim().toLowerCase();
  const provider = declaredFaculty.provider ?? (envProvider || getDefaultProvider(declaredFaculty, fullEnv));
  const providers = FACULTY_PROVIDERS[declaredFaculty.name];
  if (provider && !providers?.includes(provider)) {
    throw new FacultyConfigError(`${providerVariable} must be one of ${providers?.join(', ')}`, providerVariable);
  }
  // An API key or voice id configured for one provider must not be sent to another.
  const isForOtherProvider = (name: string): boolean =>
    Boolean(envProvider) &&
    envProvider !== provider &&
    PROVIDER_SCOPED_VARIABLE.test(name) &&
    name !== keyVariable(declaredFaculty.apiKey ?? '');
  const env = Object.fromEntries(Object.entries(fullEnv).filter(([name]) => !isForOtherProvider(name)));

  const faculty = { ...declaredFaculty, provider: provider as Faculty['provider'] };
  const variables = facultyVariables(faculty);
  const readVariable = (name: string | undefined): string | undefined => (name && env[name]?.trim()) || undefined;
  faculty.voiceId ??= readVariable(variables.voiceId);
  faculty.baseUrl ??= readVariable(variables.baseUrl);
  const urlError = faculty.baseUrl && baseUrlFault(faculty.baseUrl);
  if (urlError) throw new FacultyConfigError(`${variables.baseUrl} ${urlError}`, variables.baseUrl);
  for (const setting of ['stability', 'similarity_boost'] as const) {
    const text = readVariable(variables[setting]);
    if (faculty[setting] !== undefined || text === undefined) continue;
    const value = Number(text);
    if (!(value >= 0 && value <= 1)) {
      throw new FacultyConfigError(`${variables[setting]} must be a number from 0 to 1`, variables[setting]);
    }
    faculty[setting] = value;
  }
  return { faculty, env };
}

function getDefaultProvider({ name, apiKey }: Faculty, env: Env): string | undefined {
  if (name !== 'voice') return name === 'memory' ? 'local' : undefined;
  return !apiKey && env.TTS_API_KEY && !env.ELEVENLABS_API_KEY ? 'openai' : 'elevenlabs';
}
