import type { Channel } from '@agentworkforce/workload-router';
import type { SoulPersona } from '../soul-persona.js';
import { checkTrustLevel, MAX_COUNTS } from './bounds.js';
import type { PatchValidator } from './patch-validator.js';
import type { PendingCommand, SoulState } from './state-file.js';

const FIELD = 'pendingCommands';

/** Returns an error message if `body.interface` does not allow `type` on `channel`. */
export function validateChannelType(name: string, channel: Channel | undefined, type: string): string | undefined {
  if (channel?.enabled === false) return `body.interface.${name} is not enabled`;
  const isListed = !channel?.allowedTypes?.length || channel.allowedTypes.includes(type);
  return isListed ? undefined : `body.interface.${name}.allowedTypes does not list ${type}`;
}

/** The Runtime gate's checks for a pending command, which would be included in the next prompt. */
export function canQueueCommand(
  { type, payload }: PendingCommand,
  persona: SoulPersona,
  state: SoulState,
  validator: PatchValidator,
): boolean {
  const channelError = validateChannelType(FIELD, persona.body?.interface?.pendingCommands, type);
  if (channelError) return validator.reject(FIELD, channelError, type);
  return (
    validator.isWithinSizeLimit(FIELD, payload) &&
    validator.passesConstitution(FIELD, JSON.stringify(payload ?? '').replace(/"|\\n/g, '\n')) &&
    (type !== 'capability_unlock' || canUnlockCapability(payload ?? {}, persona, validator)) &&
    validator.hasCapacity(FIELD, state.pendingCommands.length, MAX_COUNTS.commands, type)
  );
}

function canUnlockCapability(
  { skill, faculty, trust }: { skill?: unknown; faculty?: unknown; trust?: unknown },
  persona: SoulPersona,
  validator: PatchValidator,
): boolean {
  const { evolution, skills } = persona;
  if (faculty && evolution?.faculty?.activationChannels?.includes(FIELD) === false) {
    return validator.reject(FIELD, `evolution.faculty.activationChannels does not list ${FIELD}`, faculty);
  }
  const name = [skill, faculty].find((each) => typeof each === 'string') ?? 'unnamed';
  const listed = skills.find(({ id }) => id === name);
  // The trust level declared by the persona overrides the sender's.
  const trustViolation = checkTrustLevel(name, listed?.trust ?? trust, persona);
  if (trustViolation) {
    validator.trustViolations.push(trustViolation);
    return validator.reject(
      FIELD,
      `the skill is ${trustViolation.actual}, and minTrustLevel is ${trustViolation.required}`,
      name,
    );
  }
  const isInstallDenied = !listed && evolution?.skill?.allowNewInstall === false;
  return !isInstallDenied || validator.reject(FIELD, 'evolution.skill.allowNewInstall is false', name);
}
