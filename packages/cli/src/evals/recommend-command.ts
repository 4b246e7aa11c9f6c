import { type RecommendOptions, recommend } from '@agentworkforce/evals';
import { print, printable, printJson, say, shortPath, warn } from '../output.js';

export function runRecommendCommand(sources: string[], flags: RecommendOptions & { json?: boolean }): void {
  const recommendation = recommend(sources, flags);
  const { intents, profile, warnings } = recommendation;
  for (const message of warnings) warn(message);
  if (flags.json) printJson(recommendation);
  else
    for (const entry of intents)
      print(printable(`${entry.intent}: ${'tier' in entry ? entry.tier : 'no change'}\n  ${entry.reason}`));
  if (!profile?.changed) say('Nothing was changed.');
  else {
    const description = `revision ${profile.revision} of ${shortPath(profile.path)}, as the project's profile`;
    say(`${flags.dryRun ? 'Would write' : 'Wrote'} ${description}.`);
  }
}
