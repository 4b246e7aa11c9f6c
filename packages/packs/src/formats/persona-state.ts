import {
  type Arguments,
  DEFAULT_PRESET,
  effectiveArguments,
  nextPreset,
  type Persona,
  presetsOf,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { readLastChoice, saveLastChoice } from '@agentworkforce/workload-router/last-choice';
import { PersonaRegistry } from './registry.js';

/** The active persona and preset of each session of a user interface. */
export class PersonaState {
  readonly #registry: PersonaRegistry;
  readonly #sessions = new Map<string, { id: string; preset: string }>();

  constructor(registry: PersonaRegistry = new PersonaRegistry()) {
    this.#registry = registry;
  }

  /** A new session starts with the persona that was chosen last, or else with `default`. */
  activePersona(session: string): Persona {
    const known = this.#sessions.get(session);
    const id = known?.id ?? readLastChoice(this.#registry.locations)?.persona;
    const persona = (id ? this.#registry.get(id) : undefined) ?? this.#registry.ensureDefault();
    const isKept = known?.id === persona.id && presetsOf(persona).some(({ name }) => name === known.preset);
    if (!isKept) this.#sessions.set(session, { id: persona.id, preset: DEFAULT_PRESET });
    return persona;
  }

  /** The choice is remembered for later sessions, and by the picker. */
  setActivePersona(session: string, id: string): Persona {
    const persona = this.#registry.get(id);
    if (!persona) throw new WorkforceError('unknown-persona', `no persona has the id "${id}"`);
    this.#sessions.set(session, { id, preset: DEFAULT_PRESET });
    saveLastChoice(this.#registry.locations, { persona: id });
    return persona;
  }

  currentPreset(session: string): string {
    return this.#current(session).preset;
  }

  /** Moves to the persona's next preset, and returns its name. */
  cyclePreset(session: string): string {
    const { persona, preset } = this.#current(session);
    const next = nextPreset(persona, preset);
    this.#sessions.set(session, { id: persona.id, preset: next });
    return next;
  }

  effectiveArguments(session: string): Arguments {
    const { persona, preset } = this.#current(session);
    return effectiveArguments(persona, preset);
  }

  #current(session: string): { persona: Persona; preset: string } {
    const persona = this.activePersona(session);
    return { persona, preset: this.#sessions.get(session)?.preset ?? DEFAULT_PRESET };
  }
}
