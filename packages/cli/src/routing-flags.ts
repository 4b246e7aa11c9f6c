import { installedHarnesses } from '@agentworkforce/harness-kit';
import { HARNESS_VALUES, type Harness, type RoutingOptions } from '@agentworkforce/workload-router';
import { type Command, InvalidArgumentError, Option } from 'commander';

export interface RoutingFlags {
  harness?: Harness;
  model?: string;
  profile?: string;
}

/** The flags that change how a persona resolves, alike on every command. */
export function addRoutingFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--harness <name>', "use this harness, with the profile's model for it").choices(HARNESS_VALUES),
    )
    .option('--model <name>', 'use this model', modelName)
    .option('--profile <name>', 'the routing profile: default, economy, quality, your own, or a path');
}

export function routingOptions({ harness, model, profile }: RoutingFlags): RoutingOptions {
  return { harness, model, profile, installed: installedHarnesses(process.env) };
}

function modelName(value: string): string {
  if (!/^[^\s-]\S*$/.test(value)) throw new InvalidArgumentError("Expected a model's name.");
  return value;
}
