import type { Catalog } from '../catalog/catalog.js';
import type { Diagnostic } from '../errors.js';
import { type Resolution, type RoutingOptions, resolveAll } from '../resolve.js';
import type { Harness, PersonaTier } from '../vocabulary.js';
import { relatedStems, SYMPTOMS, type Word, wordReader } from './task-words.js';

const FIELD_WEIGHTS = { intent: 3, id: 3, tags: 2, description: 1 } as const;
/** A word that only points to a kind of work counts for less than the word itself. */
const RELATED_SHARE = 0.7;
const SYMPTOM_SHARE = 1.3;
/** A task that opens with one of a persona's words, as in "review this fix", names its kind of work. */
const OPENING_SHARE = 2;
/** One word in a description is chance. Two are a fit, and so is one in a tag, the id or the intent. */
const LEAST_EVIDENCE = 1.4;
const ALTERNATIVES = 3;

const TIER_CUES: [PersonaTier, RegExp][] = [
  ['best', /\b(critical(?! path| css)|outage|data loss|race condition|deadlock|thorough(ly)?|high[- ]stakes)\b/i],
  ['minimum', /\b(typos?|trivial|quick(ly)?|one[- ]liner?|tiny)\b/i],
];

type Field = keyof typeof FIELD_WEIGHTS;

/** A persona that fits a task. */
export interface TaskMatch {
  persona: string;
  score: number;
  /** Each word of the task that counted, the persona's word that it met, and where. */
  matches: { word: string; matched: string; field: Field }[];
}

export interface TaskRoute extends TaskMatch {
  tier: PersonaTier;
  harness: Harness;
  model: string;
  /** Why this tier. */
  rationale: string;
  /** The next best, best first. */
  alternatives: TaskMatch[];
}

/** Picks a persona and a tier by the task's words. It calls no model. `route` is absent when nothing fits. */
export function routeTask(
  catalog: Catalog,
  task: string,
  options: RoutingOptions = {},
): { route?: TaskRoute; problems: Diagnostic[] } {
  const { resolutions, problems } = resolveAll(catalog, options);
  const [best, ...others] = rank(resolutions, task);
  const resolution = resolutions.find(({ persona }) => persona.id === best?.persona);
  if (!best || !resolution) return { problems };
  const isChosen = options.tier ?? options.profile ?? catalog.config?.profile;
  const { tier, rationale } = (isChosen ? undefined : cuedTier(task)) ?? resolution.selection;
  const { harness, model } = resolution.persona.tiers[tier];
  return { route: { ...best, tier, harness, model, rationale, alternatives: others.slice(0, ALTERNATIVES) }, problems };
}

function rank(resolutions: Resolution[], task: string): TaskMatch[] {
  const wordsOf = wordReader();
  const related = relatedStems();
  const asked = [...new Map(wordsOf(task).map((word) => [word.stem, word])).values()];
  const opening = /\p{L}+/u.exec(task)?.[0].toLowerCase();
  const indexes = resolutions.map(({ persona }) => ({ id: persona.id, words: indexOf(persona, wordsOf) }));
  const holders = new Map<string, number>();
  for (const { words } of indexes) for (const stem of words.keys()) holders.set(stem, (holders.get(stem) ?? 0) + 1);
  const rarity = (stem: string): number => Math.log(1 + indexes.length / (holders.get(stem) ?? 1));
  const probes = [
    ...asked.map(({ text, stem }) => ({ text, stem, share: text === opening ? OPENING_SHARE : 1 })),
    ...asked.flatMap(({ text, stem }) =>
      (related.get(stem) ?? []).map((kind) => ({
        text,
        stem: kind,
        share: SYMPTOMS.test(text) ? SYMPTOM_SHARE : RELATED_SHARE,
      })),
    ),
  ].filter(({ stem }) => holders.has(stem));

  return indexes
    .flatMap(({ id, words }): TaskMatch[] => {
      const hits = probes.flatMap(({ text, stem, share }) => {
        const own = words.get(stem);
        if (!own) return [];
        const weight = FIELD_WEIGHTS[own.field] * Math.min(share, 1);
        return {
          stem,
          weight,
          worth: FIELD_WEIGHTS[own.field] * share * rarity(stem),
          match: { word: text, matched: own.text, field: own.field },
        };
      });
      // Each word of the task counts once, for its best hit.
      const best = [
        ...new Map(hits.toSorted((a, b) => a.worth - b.worth).map((hit) => [hit.match.word, hit])).values(),
      ].reverse();
      if (best.reduce((sum, { weight }) => sum + weight, 0) < LEAST_EVIDENCE) return [];
      // Of two that meet the same words, the one whose name says less besides is the closer fit.
      const met = new Set(hits.map(({ stem }) => stem));
      const unmet = [...words].filter(([stem, { field }]) => field !== 'description' && !met.has(stem)).length;
      const score = best.reduce((sum, { worth }) => sum + worth, 0) / (1 + unmet / 10);
      return [{ persona: id, score: Number(score.toFixed(2)), matches: best.map(({ match }) => match) }];
    })
    .sort((a, b) => b.score - a.score);
}

/** Each stem in a persona's fields, with the weightiest field that holds it. */
function indexOf(
  { intent, id, tags, description }: Resolution['persona'],
  wordsOf: (text: string) => Word[],
): Map<string, { text: string; field: Field }> {
  const fields: [Field, string][] = [
    ['description', description],
    ['tags', tags.join(' ')],
    ['intent', intent],
    ['id', id],
  ];
  return new Map(fields.flatMap(([field, all]) => wordsOf(all).map(({ text, stem }) => [stem, { text, field }])));
}

function cuedTier(task: string): { tier: PersonaTier; rationale: string } | undefined {
  for (const [tier, pattern] of TIER_CUES) {
    const cue = pattern.exec(task)?.[0];
    if (cue) return { tier, rationale: `the task says "${cue}"` };
  }
  return undefined;
}
