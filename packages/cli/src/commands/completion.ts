import { loadCatalog, PERSONA_TIERS, personaIds, profileFiles, profileName } from '@agentworkforce/workload-router';
import { Argument, Command, type Option } from 'commander';
import type { DefineByName, Exit } from '../command.js';
import { print } from '../output.js';

/** Each script passes the current command line to `completion`, and falls back to file name completion. */
const SCRIPTS: Record<string, string> = {
  bash: `_agentworkforce() {
  local words
  read -ra words <<< "\${COMP_LINE:0:COMP_POINT}"
  [[ \${COMP_LINE:COMP_POINT-1:1} == " " ]] && words+=("")
  local found=($(agentworkforce completion bash -- "\${words[@]:1}" 2>/dev/null))
  # Bash replaces only what follows a word break, and @ may be one.
  local typed=\${words[\${#words[@]}-1]}
  COMPREPLY=("\${found[@]#"\${typed%"$2"}"}")
}
complete -o default -F _agentworkforce agentworkforce`,
  zsh: `_agentworkforce() {
  local -a found
  found=(\${(f)"$(agentworkforce completion zsh -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
compdef _agentworkforce agentworkforce`,
  fish: `function __agentworkforce
  set -l typed (commandline -ct)
  agentworkforce completion fish -- (commandline -opc)[2..] "$typed" 2>/dev/null; or __fish_complete_path "$typed"
end
complete -c agentworkforce -f -a '(__agentworkforce)'`,
};

export function define(command: Command, exit: Exit, defineByName: DefineByName): void {
  command
    .usage('<shell>')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .argument('[words...]')
    .addHelpText(
      'after',
      '\nbash, zsh:  source <(agentworkforce completion bash)\nfish:       agentworkforce completion fish | source',
    )
    .action(async (shell: string, words: string[]) => {
      if (words.length === 0) return print(SCRIPTS[shell] ?? '');
      const prefix = words.at(-1) ?? '';
      const matches = (
        await listCandidates(command.parent ?? command, defineByName, words.slice(0, -1), prefix)
      ).filter((word) => word.startsWith(prefix) && /^[\w@:.-]+$/.test(word));
      if (matches.length) print(matches.join('\n'));
      else exit(1);
    });
}

async function listCandidates(
  program: Command,
  defineByName: DefineByName,
  [name, ...rest]: string[],
  prefix: string,
): Promise<string[]> {
  if (name === undefined)
    return prefix.startsWith('-') ? ['--help', '--version'] : program.commands.map((command) => command.name());
  let command = new Command(name);
  await defineByName(name, command);
  const operands: string[] = [];
  for (const [index, word] of rest.entries()) {
    const subcommand = command.commands.find((candidate) => candidate.name() === word);
    if (subcommand) command = subcommand;
    else if (!word.startsWith('-') && !findValueOption(command, rest[index - 1])) operands.push(word);
  }
  const option = findValueOption(command, rest.at(-1));
  if (option)
    return option.long === '--profile'
      ? [...new Set(profileFiles(loadCatalog()).map(profileName))]
      : (option.argChoices ?? []);
  if (prefix.startsWith('-')) return [...command.options.flatMap((flag) => flag.long ?? []), '--help'];
  if (command.commands.length) return command.commands.map((subcommand) => subcommand.name());
  const argument =
    command.registeredArguments[operands.length] ?? command.registeredArguments.find((last) => last.variadic);
  if (argument?.name() !== 'persona') return argument?.argChoices ?? [];
  return prefix.includes('@')
    ? PERSONA_TIERS.map((tier) => `${prefix.split('@')[0]}@${tier}`)
    : personaIds(loadCatalog());
}

function findValueOption(command: Command, word: string | undefined): Option | undefined {
  return command.options.find((option) => option.long === word && option.required);
}
