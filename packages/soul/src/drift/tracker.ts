import { describeNudge } from '../prompt/compile.js';
import { formatSection, joinParagraphs } from '../prompt/lines.js';
import type { SoulPersona } from '../soul-persona.js';
import { appendToLog, readLog } from '../storage/json-lines.js';
import { checkReply } from './check-reply.js';
import { type DriftState, getDriftLogPaths, type ScoreRecord } from './drift-log.js';
import { createMatcherFactory } from './patterns.js';

/** Tracks drift in the conversations of one launch. */
export interface DriftTracker {
  /** Scores the final text of a turn. */
  replied(conversation: string, reply: string): Promise<void>;
  compacted(conversation: string): void;
  /** Returns the text to inject into the conversation's next request, if a re-injection is due. */
  takeInjection(conversation: string): string | undefined;
}

/** Claude Code and Codex both truncate hook output at about 10,000 characters. */
const MAX_INJECTION_BYTES = 9500;
const TRUNCATION_NOTICE = '\n[The rest is in your system instructions.]';

/** `personaText` is the text to re-inject. `redact` removes secrets from a reply before it is logged as evidence. */
export function trackDrift(
  persona: SoulPersona,
  personaText: string,
  redact: (text: string) => string = (text) => text,
): DriftTracker {
  const { rules = {}, syncScoreThreshold = 0.6, evaluationInterval = 10 } = persona.drift ?? {};
  // Standard EWMA smoothing factor for a span of `evaluationInterval`.
  const alpha = 2 / (evaluationInterval + 1);
  const logs = getDriftLogPaths(persona);
  const driftStates = new Map<string, DriftState>();
  const createMatcher = createMatcherFactory((rule) =>
    persona.warn({ severity: 'warning', message: `the drift rule /${rule}/ timed out and was not evaluated` }),
  );

  const getDriftState = (conversation: string): DriftState => {
    // A resumed conversation continues from its last log record.
    const savedState =
      driftStates.get(conversation) ??
      readLog<ScoreRecord>(logs.scores, `"conversation":${JSON.stringify(conversation)}`).at(-1);
    const { turn = 0, syncScore = null, weight = 0, broken = [], due = null } = savedState ?? {};
    const driftState = { turn, syncScore, weight, broken, due };
    driftStates.set(conversation, driftState);
    return driftState;
  };
  const appendRecord = (event: ScoreRecord['event'], conversation: string, change: Partial<ScoreRecord>): void => {
    const driftState = { ...getDriftState(conversation), ...change };
    driftStates.set(conversation, driftState);
    appendToLog(logs.scores, [{ event, conversation, timestamp: new Date().toISOString(), ...driftState }]);
  };

  return {
    async replied(conversation, rawReply) {
      const reply = redact(rawReply);
      const { judged, findings } = await checkReply(reply, rules, createMatcher(reply));
      const before = getDriftState(conversation);
      const turn = before.turn + 1;
      // The score is binary: with a pass ratio, replies that always violate one rule of five would never count as
      // drift.
      const rawScore = judged === 0 ? null : Number(findings.length === 0);
      const { syncScore, weight } = rawScore === null ? before : updateMovingAverage(before, rawScore, alpha);
      const hasDrifted = turn % evaluationInterval === 0 && weight > 0 && (syncScore ?? 1) < syncScoreThreshold;
      const broken = [...new Set([...before.broken, ...findings.map(({ expected }) => expected)])];
      appendRecord('reply', conversation, {
        turn,
        rawScore,
        syncScore,
        weight,
        broken,
        due: hasDrifted ? 'drift' : before.due,
      });
      const timestamp = new Date().toISOString();
      if (findings.length > 0)
        appendToLog(
          logs.observations,
          findings.map((finding) => ({ conversation, turn, timestamp, ...finding })),
        );
    },
    compacted(conversation) {
      appendRecord('compaction', conversation, { due: getDriftState(conversation).due ?? 'compaction' });
    },
    takeInjection(conversation) {
      const driftState = getDriftState(conversation);
      if (!driftState.due) return undefined;
      // Reset the score after drift, so that earlier violations do not lower the score of later replies.
      appendRecord('reinjection', conversation, {
        due: null,
        ...(driftState.due === 'drift' && { weight: 0, broken: [] }),
      });
      return buildInjection(driftState, persona, personaText);
    },
  };
}

/** Bias-corrected EWMA with no initial value. `weight` is the total weight of the replies so far. */
function updateMovingAverage(
  { syncScore, weight }: DriftState,
  score: number,
  alpha: number,
): Pick<DriftState, 'syncScore' | 'weight'> {
  const decayedWeight = weight * (1 - alpha);
  return {
    syncScore: (decayedWeight * (syncScore ?? 0) + alpha * score) / (decayedWeight + alpha),
    weight: decayedWeight + alpha,
  };
}

function buildInjection({ due, syncScore, broken }: DriftState, persona: SoulPersona, personaText: string): string {
  const cause =
    due === 'drift'
      ? `Your recent replies have drifted from your persona (SyncScore ${syncScore?.toFixed(2)}).`
      : 'The conversation was just compacted.';
  const text = joinParagraphs([
    `# Persona reminder\n${cause} Keep to what follows from now on, and do not remark on this note.`,
    formatSection(
      'Rules that your replies broke. Each reply must:',
      broken.map((expected) => `- ${expected}`),
    ),
    describeNudge(persona),
    personaText,
  ]);
  const bytes = Buffer.from(text);
  if (bytes.length <= MAX_INJECTION_BYTES) return text;
  return new TextDecoder().decode(bytes.subarray(0, MAX_INJECTION_BYTES), { stream: true }) + TRUNCATION_NOTICE;
}
