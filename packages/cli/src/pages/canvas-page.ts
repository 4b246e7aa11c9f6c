import {
  buildDriftReport,
  getTraitName,
  hasState,
  readNarrative,
  readState,
  type SoulPersona,
  type SoulState,
} from '@agentworkforce/soul';
import { PERSONA_TIERS, type Resolution, type Vitality } from '@agentworkforce/workload-router';
import { formatTime } from '../spend/account.js';
import { renderList, renderMetrics, renderSection, renderTable } from './components.js';
import { type Html, type HtmlContent, html } from './html.js';
import { CHART_CSS, renderLineChart } from './line-chart.js';
import { renderPage } from './page.js';
import { renderHealthMetrics } from './vitality-page.js';

const MAX_TIMELINE_ENTRIES = 30;
const MAX_CONVERSATIONS_SHOWN = 100;
const MAX_RULES_SHOWN = 5;
const CSS = `${CHART_CSS}
.badge { margin: 0 0.25rem 0.25rem 0; color: var(--accent); }
.timeline { list-style: none; margin-left: 0.25rem; padding-left: 0.875rem; border-left: 2px solid var(--line); }
.timeline li { margin-bottom: 0.625rem; }
.timeline small { display: block; font-size: 0.8125rem; }
`;

/** Renders a persona's profile. Omits prompts, environment variables, memories and replies. */
export function renderCanvasPage(resolution: Resolution, persona: SoulPersona, vitality: Vitality | undefined): string {
  const { id, intent, description, tags, soul } = persona;
  const name = soul?.identity?.personaName ?? id;
  const lineage = soul?.lineage && `generation ${soul.lineage.generation}, forked from ${soul.lineage.parentSlug}`;
  const { personality, speakingStyle, boundaries } = soul?.character ?? {};
  const character = Object.entries({ Personality: personality, Voice: speakingStyle, Boundaries: boundaries })
    .filter(([, text]) => text)
    .map(([heading, text]) => html`<h3>${heading}</h3><p>${text}</p>`);
  const body = [
    html`<h1>${soul?.aesthetic?.emoji} ${name}</h1>
      <p class="muted">${[...new Set([id, soul?.identity?.role, intent, lineage])].filter((label) => label && label !== name).join(' · ')}</p>
      <p>${soul?.identity?.bio ?? description}</p>${renderBadges(tags)}`,
    character.length > 0 && renderSection('Character', character),
    renderSection('Runtime', renderRuntime(resolution)),
    vitality && renderSection('Vitality', renderHealthMetrics(vitality)),
    renderSection(
      'Evolution',
      hasState(persona) ? renderEvolution(persona) : renderEmptyState('The persona has no soul or evolution field.'),
    ),
    renderSection('Drift', renderDrift(persona)),
  ];
  return renderPage({ title: name, body, css: CSS });
}

function renderRuntime({ persona, selection }: Resolution): HtmlContent {
  const rows = PERSONA_TIERS.map((tier) => [
    tier === selection.tier ? html`<strong>${tier}</strong>` : tier,
    persona.tiers[tier].harness,
    html`<span class="wrap">${persona.tiers[tier].model}</span>`,
  ]);
  return [
    renderTable(['Tier', 'Harness', 'Model'], rows),
    html`<p class="muted">Routed to ${selection.tier} (${selection.rationale}).</p>`,
    renderBadgeGroup(
      'Skills',
      persona.skills.map((skill) => skill.id),
    ),
    renderBadgeGroup('Faculties', persona.faculties?.map((faculty) => faculty.name) ?? []),
  ];
}

function renderEvolution(persona: SoulPersona): HtmlContent {
  const state = readState(persona);
  const { relationship, mood, evolvedTraits, interests, speakingStyleDrift, stateHistory } = state;
  const timeline = buildTimeline(state, readNarrative(persona)).map(
    ([time, kind, text]) => html`<li><small class="muted">${formatTime(time)} · ${kind}</small>${text}</li>`,
  );
  const moods = [...stateHistory, state].map((snapshot) => ({
    label: formatTime(snapshot.lastUpdatedAt),
    value: snapshot.mood.intensity,
  }));
  const formatPairs = (values: object): string[] =>
    Object.entries(values).flatMap(([name, value]) => (value ? `${name} ${value}` : []));
  return [
    renderMetrics({
      Relationship: relationship.stage.replace('_', ' '),
      Conversations: relationship.interactionCount,
      Mood: mood.current,
    }),
    renderBadgeGroup('Traits gained', evolvedTraits.map(getTraitName)),
    renderBadgeGroup('Interests', formatPairs(interests)),
    renderBadgeGroup('Shifts in style', formatPairs(speakingStyleDrift)),
    moods.length > 1 && [
      html`<h3>Intensity of mood</h3>`,
      renderLineChart({
        name: 'The intensity of mood after each change',
        points: moods,
        format: String,
        levels: [1, 0],
      }),
    ],
    html`<h3>Timeline, in UTC</h3>`,
    timeline.length > 0 ? html`<ol class="timeline">${timeline}</ol>` : renderEmptyState('No events yet.'),
  ];
}

type TimelineEntry = [time: string, kind: string, text: string];

/** Returns the latest `MAX_TIMELINE_ENTRIES` entries, newest first. */
function buildTimeline(state: SoulState, narrative: { date: string; text: string }[]): TimelineEntry[] {
  // Stage changes and milestones also appear in `eventLog` until they are evicted, so deduplicate them.
  const listed = new Set<unknown>([
    ...state.relationship.stageHistory.map(({ to }) => to),
    ...state.milestones.map(({ description, type }) => description ?? type),
  ]);
  const timeline = [
    ...state.relationship.stageHistory.map(
      ({ timestamp, from, to }): TimelineEntry => [timestamp, 'stage', `${from} → ${to}`],
    ),
    ...state.milestones.map(
      ({ timestamp, description, type }): TimelineEntry => [timestamp, 'milestone', description ?? type ?? ''],
    ),
    ...state.eventLog
      .filter(({ delta }) => !listed.has(delta))
      .map(({ timestamp, type, trigger, delta }): TimelineEntry => {
        const change = typeof delta === 'string' ? delta : JSON.stringify(delta);
        return [timestamp, type.replaceAll('_', ' '), `${trigger}: ${change}`];
      }),
    ...narrative.map(({ date, text }): TimelineEntry => [date, 'in its own words', text]),
  ];
  return timeline
    .sort(([a], [b]) => Number(a > b) - Number(a < b))
    .slice(-MAX_TIMELINE_ENTRIES)
    .reverse();
}

function renderDrift(persona: SoulPersona): HtmlContent {
  const reports = buildDriftReport(persona).slice(0, MAX_CONVERSATIONS_SHOWN).reverse();
  const points = reports.flatMap(({ lastAt, syncScore }) =>
    syncScore === null ? [] : { label: formatTime(lastAt), value: syncScore },
  );
  if (points.length === 0)
    return renderEmptyState(persona.drift?.enabled ? 'No reply has been scored.' : 'Drift is off.');
  const violationCounts = new Map<string, number>();
  for (const { expected } of reports.flatMap(({ observations }) => observations)) {
    violationCounts.set(expected, (violationCounts.get(expected) ?? 0) + 1);
  }
  const rules = [...violationCounts].sort(([, a], [, b]) => b - a).slice(0, MAX_RULES_SHOWN);
  const format = (score: number): string => score.toFixed(2);
  return [
    renderMetrics({
      'Latest SyncScore': format(points.at(-1)?.value ?? 0),
      'Replies measured': reports.reduce((sum, { measured }) => sum + measured, 0),
      'Re-injections': reports.reduce((sum, { reinjections }) => sum + reinjections, 0),
    }),
    html`<h3>SyncScore of each conversation</h3>`,
    renderLineChart({ name: 'The SyncScore of each conversation', points, format, levels: [1, 0.5, 0] }),
    rules.length > 0 && [
      html`<h3>Most frequently violated rules</h3>`,
      renderList(rules.map(([rule, violationCount]) => `${violationCount}×: must ${rule}`)),
    ],
  ];
}

function renderBadgeGroup(heading: string, names: string[]): HtmlContent {
  return names.length > 0 && html`<h3>${heading}</h3>${renderBadges(names)}`;
}

function renderBadges(names: string[]): Html {
  return html`<div>${names.map((name) => html`<span class="badge">${name}</span> `)}</div>`;
}

function renderEmptyState(text: string): Html {
  return html`<p class="muted">${text}</p>`;
}
