import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { registerStores, withLock } from '@agentworkforce/soul';
import { type Env, readTextFile, WorkforceError } from '@agentworkforce/workload-router';
import type { RequestHandler } from 'express';
import { getPrivateDirectory, type PersonaLookup } from '../find-persona.js';

export const TOKEN_VARIABLE = 'AGENTWORKFORCE_A2A_TOKEN';

/** Returns the token from `env`, or else from the persona's private token file, which is created on first use. */
export async function findToken(lookup: PersonaLookup, env: Env): Promise<{ token: string; tokenFile: string | null }> {
  const given = env[TOKEN_VARIABLE];
  if (given) return { token: validateToken(given, TOKEN_VARIABLE), tokenFile: null };
  const directory = getPrivateDirectory('a2a', lookup);
  const tokenFile = join(directory, 'token');
  await withLock(directory, tokenFile, (write) => {
    registerStores(lookup.persona, write);
    if (!existsSync(tokenFile)) write(tokenFile, `${randomBytes(32).toString('hex')}\n`);
  });
  return { token: validateToken(readTextFile(tokenFile), tokenFile), tokenFile };
}

/** Rejects a request without the bearer token before its body is read. */
export function requireToken(token: string): RequestHandler {
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  return (request, response, next) => {
    const given = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    if (timingSafeEqual(hash(given), hash(token))) return next();
    response.set({ 'WWW-Authenticate': 'Bearer', Connection: 'close' });
    next(Object.assign(new Error('the request needs the bearer token'), { status: 401 }));
  };
}

function validateToken(text: string, origin: string): string {
  if (/^[!-~]{16,}$/.test(text.trim())) return text.trim();
  throw new WorkforceError('weak-token', `${origin} must contain 16 or more ASCII characters and no spaces`);
}
