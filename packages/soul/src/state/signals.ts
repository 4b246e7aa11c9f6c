import { WorkforceError } from '@agentworkforce/workload-router';
import { checkInput } from '../check-input.js';
import type { FacultySignal } from '../faculties/readiness.js';
import { validateSignalFile } from '../generated/record-validators.js';
import type { SoulPersona } from '../soul-persona.js';
import { type Document, readDocument, updateDocument } from '../storage/document.js';
import type { Signal, SignalFile, SignalResponse } from '../storage/records.js';
import type { TrustViolation } from './bounds.js';
import { validateChannelType } from './commands.js';
import { PatchValidator } from './patch-validator.js';

const MAX_QUEUE_LENGTH = 200;

const SIGNALS: Document<SignalFile> = {
  name: 'signals',
  validate: validateSignalFile,
  initial: () => ({ version: 1, signals: [], responses: [] }),
};

export function readSignals(persona: SoulPersona): Signal[] {
  return readDocument(persona, SIGNALS).signals;
}

/** Records a signal to the host, and consumes the newest unprocessed response of the same type. */
export async function sendSignal(
  persona: SoulPersona,
  input: unknown,
): Promise<{ signal: Signal; response: SignalResponse | null }> {
  const { type, payload = {} } = checkInput('signal_send', input);
  const channelError = validateChannelType('signals', persona.body?.interface?.signals, type);
  if (channelError) throw new WorkforceError('signal-refused', `the signal was refused: ${channelError}`);
  checkSize('payload', payload);
  return updateDocument(persona, SIGNALS, (file) => {
    const response = file.responses.findLast((other) => other.type === type && !other.processed) ?? null;
    if (response) response.processed = true;
    return { signal: appendSignal(file, persona, type, payload), response };
  });
}

/** Records the host's response to a signal type. */
export async function respondToSignal(persona: SoulPersona, input: unknown): Promise<SignalResponse> {
  const responseInput = checkInput('response', input);
  checkSize('response', responseInput.response);
  return updateDocument(persona, SIGNALS, (file) => {
    const getPending = file.responses.filter(({ processed }) => !processed);
    if (getPending.length >= MAX_QUEUE_LENGTH)
      throw new WorkforceError('queue-full', `${MAX_QUEUE_LENGTH} responses are already pending`);
    const response = { ...responseInput, slug: persona.id, processed: false, timestamp: new Date().toISOString() };
    file.responses = [...(file.responses.length < MAX_QUEUE_LENGTH ? file.responses : getPending), response];
    return response;
  });
}

/** Returns the unprocessed responses, and marks them as processed unless `peek` is set. */
export async function takeResponses(
  persona: SoulPersona,
  { type, peek }: { type?: string; peek?: boolean } = {},
): Promise<SignalResponse[]> {
  const getPending = (file: SignalFile): SignalResponse[] =>
    file.responses.filter((response) => !response.processed && (type === undefined || response.type === type));
  if (peek) return getPending(readDocument(persona, SIGNALS));
  return updateDocument(persona, SIGNALS, (file) =>
    getPending(file).map((response) => Object.assign(response, { processed: true })),
  );
}

/** Sends a `capability_gap` signal for each of `gaps`, unless the persona disallows that signal type. */
export async function reportGaps(persona: SoulPersona, gaps: (TrustViolation | FacultySignal)[]): Promise<void> {
  if (gaps.length === 0 || validateChannelType('signals', persona.body?.interface?.signals, 'capability_gap')) return;
  await updateDocument(persona, SIGNALS, (file) => {
    for (const gap of gaps) {
      // Deduplicate: a gap reported on every launch would evict all other signals.
      file.signals = file.signals.filter(({ payload }) => JSON.stringify(payload) !== JSON.stringify(gap));
      appendSignal(file, persona, 'capability_gap', gap);
    }
  });
}

function appendSignal(file: SignalFile, { id }: SoulPersona, type: string, payload: unknown): Signal {
  const signal = { type, slug: id, timestamp: new Date().toISOString(), payload };
  file.signals = [...file.signals, signal].slice(-MAX_QUEUE_LENGTH);
  return signal;
}

function checkSize(field: string, value: unknown): void {
  const validator = new PatchValidator();
  if (!validator.isWithinSizeLimit(field, value)) {
    throw new WorkforceError('invalid-input', `the ${field} was refused: ${validator.result.refused[0]?.reason}`);
  }
}
