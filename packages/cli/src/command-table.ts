import type { CommandEntry } from './command.js';

/** Commands by name, under their heading in the help. */
export const COMMAND_GROUPS: Record<string, Record<string, CommandEntry>> = {
  'Launch:': {
    agent: { summary: 'start a persona in its harness', load: () => import('./commands/agent.js') },
    run: { summary: 'give a persona one task and print the answer', load: () => import('./commands/run.js') },
    route: { summary: 'pick the persona and tier for a task', load: () => import('./commands/route.js') },
    sessions: { summary: 'review, undo, resume and recover launches', load: () => import('./commands/sessions.js') },
  },
  'Evals:': {
    eval: { summary: 'measure tiers on a suite, and route by the results', load: () => import('./commands/eval.js') },
  },
  'Personas:': {
    create: { summary: 'make a persona, with an agent or from a starter', load: () => import('./commands/create.js') },
    list: { summary: 'list the personas in reach', load: () => import('./commands/list.js') },
    show: { summary: 'show a persona with its parents merged in', load: () => import('./commands/show.js') },
    import: { summary: "make personas of other tools' agents", load: () => import('./commands/import.js') },
    export: {
      summary: "write a persona in another tool's format, or as a zip",
      load: () => import('./commands/export.js'),
    },
    validate: { summary: 'check persona files', load: () => import('./commands/validate.js') },
    trust: { summary: "consent to what a project's personas would run", load: () => import('./commands/trust.js') },
    approvals: {
      summary: `list or revoke your "don't ask again" answers`,
      load: () => import('./commands/approvals.js'),
    },
  },
  'Packs and skills:': {
    install: { summary: "copy a pack's personas into the project", load: () => import('./commands/install.js') },
    update: { summary: 'merge new versions of packs with your edits', load: () => import('./commands/update.js') },
    uninstall: { summary: "remove a pack's files", load: () => import('./commands/uninstall.js') },
    search: { summary: 'find personas here and packs on npm', load: () => import('./commands/search.js') },
    skills: { summary: 'list, fetch, update or prune skills', load: () => import('./commands/skills.js') },
    pack: { summary: 'start or check a pack of your own', load: () => import('./commands/pack.js') },
    publish: { summary: 'publish a pack to npm, or a persona to ClawHub', load: () => import('./commands/publish.js') },
    contribute: {
      summary: 'offer your edits of a persona to its pack',
      load: () => import('./commands/contribute.js'),
    },
  },
  'Souls:': {
    state: { summary: "read or change a persona's evolving state", load: () => import('./commands/state.js') },
    memory: { summary: "store, search and forget a persona's memories", load: () => import('./commands/memory.js') },
    'evolve-report': { summary: 'show how a persona has grown', load: () => import('./commands/evolve-report.js') },
    refine: { summary: 'propose a better behaviour guide', load: () => import('./commands/refine.js') },
    fork: { summary: 'derive a persona with a fresh state', load: () => import('./commands/fork.js') },
    heartbeat: { summary: 'let a persona speak if it has news', load: () => import('./commands/heartbeat.js') },
    reminders: {
      summary: 'list, add or remove what a heartbeat is to say',
      load: () => import('./commands/reminders.js'),
    },
    faculties: {
      summary: "check a persona's faculties, and list their media",
      load: () => import('./commands/faculties.js'),
    },
    drift: { summary: 'show how well replies kept the rules', load: () => import('./commands/drift.js') },
  },
  'Spend:': {
    usage: { summary: 'add up the tokens and cost of launches', load: () => import('./commands/usage.js') },
    economy: { summary: 'fund a persona, or show its account', load: () => import('./commands/economy.js') },
    vitality: { summary: "score the health of a persona's account", load: () => import('./commands/vitality.js') },
    canvas: { summary: "write a persona's profile as a page", load: () => import('./commands/canvas.js') },
  },
  'Outside the launcher:': {
    switch: {
      summary: 'make a persona the active one, here and in OpenClaw',
      load: () => import('./commands/switch.js'),
    },
    serve: { summary: 'serve a persona as an A2A agent', load: () => import('./commands/serve.js') },
    'acn-register': { summary: 'register a served persona with ACN', load: () => import('./commands/acn-register.js') },
  },
  'Set-up:': {
    sources: { summary: 'list, add or remove folders of personas', load: () => import('./commands/sources.js') },
    harness: { summary: 'check which harnesses are installed', load: () => import('./commands/harness.js') },
    schema: { summary: 'print the JSON Schema of a persona file', load: () => import('./commands/schema.js') },
    completion: {
      summary: 'print a completion script for bash, zsh or fish',
      load: () => import('./commands/completion.js'),
    },
  },
};
