import { installedHarnesses } from '@agentworkforce/harness-kit';
import { cyclePlaces, type Locations, loadCatalog, resolveAll } from '@agentworkforce/workload-router';
import { type LastChoice, readLastChoice, saveLastChoice } from '@agentworkforce/workload-router/last-choice';
import { count, printError, warn } from '../output.js';
import { createPicker, type Picker, press, type Row } from './model.js';
import { previewOf } from './preview.js';
import { ask, type Context, SLASH_COMMANDS } from './slash-commands.js';
import { showScreen } from './terminal.js';
import { drawPicker } from './view.js';

/** Lets the user choose a persona and launches it. Returns the exit code. */
export async function pickPersona(run: Context['run']): Promise<number> {
  let kept: Partial<LastChoice> | undefined;
  for (;;) {
    const { picker, locations } = await load(kept);
    const outcome = await showScreen({
      draw: (size) => drawPicker(picker, previewOf(picker), size),
      press: (key) => press(picker, key),
    });
    if ('exit' in outcome) return outcome.exit;
    if ('launch' in outcome) return launch(outcome.launch, locations, run);

    const context: Context = { run, persona: picker.active?.persona.id };
    const [name = '', ...args] = 'command' in outcome ? outcome.command : [];
    const command = SLASH_COMMANDS[name];
    let isQuiet = command?.isQuiet;
    try {
      await ('offer' in outcome ? run(outcome.offer) : command?.action(args, context));
    } catch (error) {
      printError(error);
      isQuiet = false;
    }
    if (!isQuiet && (await ask('Press Enter to go back. ')) === undefined) return 130;
    const isSame = context.persona === picker.active?.persona.id;
    kept = { persona: context.persona, ...(isSame && { tier: picker.tier, preset: picker.preset }) };
  }
}

async function load(kept?: Partial<LastChoice>): Promise<{ picker: Picker; locations: Locations }> {
  const catalog = loadCatalog();
  const { locations } = catalog;
  const { resolutions, problems } = resolveAll(catalog, { installed: installedHarnesses(process.env) });
  const offers = resolutions.every(({ source }) => source === 'library') ? await offersAt(locations) : [];
  const cycle = [...cyclePlaces(catalog)].sort(([a], [b]) => a - b).map(([, id]) => id);
  const picker = createPicker(resolutions, offers, cycle, kept ?? readLastChoice(locations));
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  if (errors > 0) picker.notice = `Persona files have ${count(errors, 'problem')}. See: agentworkforce validate`;
  return { picker, locations };
}

async function offersAt(locations: Locations): Promise<Row[]> {
  const { findNativeAgents } = await import('@agentworkforce/packs/formats/read/find-agents');
  const ids = findNativeAgents(locations).drafts.map(({ persona }) => persona.id);
  return [
    ...(ids.length > 0
      ? [{ name: `Import ${count(ids.length, 'native agent')}`, description: ids.join(', '), offer: ['import'] }]
      : []),
    { name: 'Install the core pack', description: 'reviewer, debugger, planner and more', offer: ['install', 'core'] },
  ];
}

function launch(choice: Omit<LastChoice, 'project'>, locations: Locations, run: Context['run']): Promise<number> {
  try {
    saveLastChoice(locations, choice);
  } catch (error) {
    warn(`the choice is not remembered: ${(error as Error).message}`);
  }
  const { persona, tier, preset } = choice;
  return run(['agent', tier ? `${persona}@${tier}` : persona, ...(preset ? [`--preset=${preset}`] : [])]);
}
