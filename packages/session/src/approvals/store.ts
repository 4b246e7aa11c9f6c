import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRuleSyntax, type Locations } from '@agentworkforce/workload-router';
import { digest } from '../digest.js';

type Directories = Pick<Locations, 'home' | 'checkoutRoot'>;

/** A "don't ask again" of the user's, for one persona in one project. */
export interface Approval {
  personaId: string;
  rule: string;
  approvedAt: string;
}

/** The project's approvals, oldest first. A file that cannot be read approves nothing. */
export function listApprovals(directories: Directories, personaId?: string): Approval[] {
  const directory = getApprovalDirectory(directories);
  if (!existsSync(directory)) return [];
  return readdirSync(directory)
    .flatMap((name) => readApproval(join(directory, name)) ?? [])
    .filter((approval) => personaId === undefined || approval.personaId === personaId)
    .sort((first, second) => first.approvedAt.localeCompare(second.approvedAt));
}

/** Each approval is a file of its own, so concurrent launches need no lock. */
export function rememberApproval(directories: Directories, personaId: string, rule: string): void {
  mkdirSync(getApprovalDirectory(directories), { recursive: true, mode: 0o700 });
  const record = {
    version: 1,
    projectRoot: directories.checkoutRoot,
    personaId,
    rule,
    approvedAt: new Date().toISOString(),
  };
  writeFileSync(getApprovalPath(directories, record), `${JSON.stringify(record)}\n`, { mode: 0o600 });
}

export function revokeApproval(directories: Directories, approval: Approval): void {
  rmSync(getApprovalPath(directories, approval), { force: true });
}

function readApproval(path: string): Approval | undefined {
  try {
    const { version, personaId, rule, approvedAt } = JSON.parse(readFileSync(path, 'utf8'));
    const isValid = version === 1 && [personaId, rule, approvedAt].every((value) => typeof value === 'string');
    return isValid && isRuleSyntax(rule) ? { personaId, rule, approvedAt } : undefined;
  } catch {
    return undefined;
  }
}

function getApprovalDirectory({ home, checkoutRoot }: Directories): string {
  return join(home, 'approvals', digest(checkoutRoot).slice(0, 32));
}

function getApprovalPath(directories: Directories, { personaId, rule }: Approval): string {
  return join(getApprovalDirectory(directories), `${digest([personaId, rule]).slice(0, 32)}.json`);
}
