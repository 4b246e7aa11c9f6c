import type { FieldProblem } from '../reading/schema-problems.js';
import type { Faculty, FacultyName } from './faculty-fields.js';
import type { SoulFields } from './soul-fields.js';

type Setting = Exclude<keyof Faculty, 'name'>;

const SERVICE: Setting[] = ['apiKey', 'baseUrl', 'timeoutSeconds'];
const MEDIA: Setting[] = [...SERVICE, 'maxPerLaunch', 'command'];

/** The settings that only ElevenLabs has. */
export const VOICE_TUNING = ['stability', 'similarity_boost', 'voiceEmotionMap', 'moodModifiers'] as const;

/** The settings that each faculty takes, besides `trust`. */
export const FACULTY_SETTINGS: Record<FacultyName, readonly Setting[]> = {
  voice: [...MEDIA, 'provider', 'model', 'voiceId', ...VOICE_TUNING],
  music: [...MEDIA, 'model'],
  selfie: MEDIA,
  avatar: SERVICE,
  memory: [...SERVICE, 'provider', 'basePath', 'userId'],
  reminder: [],
};

export const FACULTY_PROVIDERS: Partial<Record<FacultyName, readonly string[]>> = {
  voice: ['elevenlabs', 'openai', 'qwen3'],
  memory: ['local', 'mem0', 'zep'],
};

export function facultyOf({ faculties }: Pick<SoulFields, 'faculties'>, name: FacultyName): Faculty | undefined {
  return faculties?.find((faculty) => faculty.name === name);
}

/** The variable that stands for each setting, by OpenPersona's names. */
export function facultyVariables({ name, provider }: Faculty): Partial<Record<Setting, string>> {
  const variables = {
    voice: {
      provider: 'TTS_PROVIDER',
      voiceId: 'TTS_VOICE_ID',
      stability: 'TTS_STABILITY',
      similarity_boost: 'TTS_SIMILARITY',
      ...(provider === 'qwen3'
        ? { baseUrl: 'QWEN3_TTS_URL' }
        : { apiKey: provider === 'openai' ? 'TTS_API_KEY' : 'ELEVENLABS_API_KEY' }),
    },
    music: { apiKey: 'ELEVENLABS_API_KEY' },
    selfie: { apiKey: 'FAL_KEY' },
    avatar: { baseUrl: 'AVATAR_RUNTIME_URL', apiKey: 'AVATAR_API_KEY' },
    memory: { provider: 'MEMORY_PROVIDER', apiKey: 'MEMORY_API_KEY', basePath: 'MEMORY_BASE_PATH' },
    reminder: {},
  };
  return variables[name];
}

/** The faculties' settings as variables. It holds no secret: a key appears as its `${VAR}` reference. */
export function facultyEnv(faculties: Faculty[] = []): Record<string, string> {
  const entries = faculties.flatMap((faculty) =>
    Object.entries(facultyVariables(faculty)).map(([setting, variable]) => [variable, faculty[setting as Setting]]),
  );
  return Object.fromEntries(entries.flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])));
}

/** The variable that an `apiKey` refers to. */
export function keyVariable(apiKey: string): string | undefined {
  return /^\$(?:\{(\w+)\}|(\w+))$/.exec(apiKey)?.slice(1).find(Boolean);
}

/** Why a text cannot be a service's address. */
export function baseUrlFault(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || /\s/.test(text)) return 'must be an http or https URL';
  return url.username || url.password || /[?#]/.test(text) ? 'must hold no password, query or fragment' : undefined;
}

/** What the schema cannot see. No message repeats a value that may be a key. */
export function* facultyProblems(faculties: Faculty[]): Generator<FieldProblem> {
  for (const [index, { name, trust: _, ...settings }] of faculties.entries()) {
    const problem = (key: string, fault: string, hint?: string): FieldProblem => ({
      field: ['faculties', index, key],
      message: `faculties[${index}].${key} ${fault}`,
      hint,
    });
    const { provider, apiKey, baseUrl, basePath } = settings;
    const [known, providers] = [FACULTY_SETTINGS[name], FACULTY_PROVIDERS[name]];
    if (faculties.findIndex((other) => other.name === name) < index) yield problem('name', `repeats ${name}`);
    for (const key of Object.keys(settings).filter((each) => !known.includes(each as Setting))) {
      yield problem(key, `is not a setting of ${name}`, `It takes ${[...known, 'trust'].join(', ')}.`);
    }
    if (provider && providers?.includes(provider) === false) {
      yield problem('provider', `must be one of ${providers.join(', ')}, not "${provider}"`);
    }
    if (apiKey !== undefined && !keyVariable(apiKey)) {
      const hint = `A key in a persona file is shared with the file. Put it in a variable, and write "\${MY_KEY}".`;
      yield problem('apiKey', 'must name a variable, and not hold the key', hint);
    }
    const fault = baseUrl && baseUrlFault(baseUrl);
    if (fault) yield problem('baseUrl', fault);
    if (basePath && !/^~?\//.test(basePath)) yield problem('basePath', 'must begin with / or ~/');
  }
}
