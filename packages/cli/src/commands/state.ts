import {
  applyInfluence,
  isolateScope,
  listPromotions,
  promoteTraits,
  readSignals,
  readState,
  resetState,
  respondToSignal,
  rollBackState,
  type SoulPersona,
  type StateChange,
  sendSignal,
  summarizeState,
  takeResponses,
  writeState,
} from '@agentworkforce/soul';
import { maskData } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { printDiagnostics, printJson, say, warn } from '../output.js';
import { findSoul, parseJsonOperand, parsePositiveInteger } from '../soul/operands.js';

export function define(command: Command, exit: Exit): void {
  let isGlobal = false;
  const addSubcommand = (usage: string, description: string): Command =>
    command
      .command(usage)
      .description(description)
      .option('--global', "use the global state instead of this repository's")
      .option('--json', 'print JSON (the default)')
      .on('option:global', () => {
        isGlobal = true;
      });
  const applyScope = (persona: SoulPersona): SoulPersona => (isGlobal ? isolateScope(persona, 'global') : persona);
  const findPersona = (selector: string): SoulPersona => applyScope(findSoul(selector, 'state'));
  const reportChange = (change: StateChange): void => exit(printChange(change));

  addSubcommand('read <persona>', 'print the state')
    .option('--full', 'print all of state.json, with the history and every event')
    .action((selector: string, { full }: { full?: boolean }) => {
      const state = readState(findPersona(selector));
      printMasked(full ? state : { exists: true, ...summarizeState(state) });
    });
  addSubcommand('write <persona> <json>', 'change the state through the gate; exits 1 if any field is rejected').action(
    async (selector: string, json: string) =>
      reportChange(await writeState(findPersona(selector), parseJsonOperand(json))),
  );
  addSubcommand('influence <persona> <json>', 'send a persona_influence message through the influence boundary').action(
    async (selector: string, json: string) =>
      reportChange(await applyInfluence(findPersona(selector), parseJsonOperand(json))),
  );
  addSubcommand('promote <persona>', 'promote recurring events to traits')
    .option('--dry-run', 'print them and change nothing')
    .action(async (selector: string, { dryRun }: { dryRun?: boolean }) => {
      const persona = findPersona(selector);
      if (dryRun) printMasked({ dryRun, promoted: listPromotions(readState(persona), persona) });
      else reportChange(await promoteTraits(persona));
    });
  addSubcommand('rollback <persona>', 'undo the last change')
    .option('--steps <n>', 'number of changes to undo, at most 10', parsePositiveInteger)
    .action(async (selector: string, { steps }: { steps?: number }) => {
      printMasked({ success: true, ...summarizeState(await rollBackState(findPersona(selector), steps)) });
    });
  addSubcommand('reset <persona>', 'reset the state and the self-narrative; memories are unaffected').action(
    async (selector: string) => {
      const { state, kept } = await resetState(findPersona(selector));
      for (const path of kept) say(`kept ${path}`);
      printMasked({ success: true, ...summarizeState(state), kept });
    },
  );
  addSubcommand('signal <persona> <type> [json]', 'send a signal from the persona to its host').action(
    async (selector: string, type: string, json: string | undefined) => {
      printMasked({
        success: true,
        ...(await sendSignal(findPersona(selector), { type, payload: parseJsonOperand(json ?? '{}') })),
      });
    },
  );
  addSubcommand('signals <persona>', 'print the signals that the persona has sent').action((selector: string) =>
    printMasked({ signals: readSignals(applyScope(findSoul(selector))) }),
  );
  addSubcommand('respond <persona> <type> [json]', 'respond to a signal type as the host')
    .option('--status <status>', 'resolved, acknowledged or rejected', 'resolved')
    .action(async (selector: string, type: string, json: string | undefined, { status }: { status: string }) => {
      const response = await respondToSignal(findPersona(selector), {
        type,
        status,
        response: parseJsonOperand(json ?? '{}'),
      });
      printMasked({ success: true, response });
    });
  addSubcommand('responses <persona>', "print and consume the host's pending responses")
    .option('--type <type>', 'filter by signal type')
    .option('--peek', 'do not consume the responses')
    .action(async (selector: string, flags: { type?: string; peek?: boolean }) => {
      printMasked({ responses: await takeResponses(findPersona(selector), flags) });
    });
}

function printChange({ state, ...patchResult }: StateChange): number {
  for (const { field, asked, saved } of patchResult.clamped) warn(`${field} was clamped from ${asked} to ${saved}`);
  printDiagnostics(
    patchResult.refused.map(({ field, reason }) => ({
      severity: 'error',
      message: `${field} was rejected: ${reason}`,
    })),
  );
  printMasked({ ...patchResult, lastUpdatedAt: state.lastUpdatedAt });
  return patchResult.success ? 0 : 1;
}

function printMasked(data: object): void {
  printJson(maskData(data));
}
