export { type AcnOptions, type AcnResult, registerWithAcn } from './a2a/acn.js';
export type { TaskReport } from './a2a/agent.js';
export { type A2aServer, type ServeOptions, servePersona } from './a2a/serve.js';
export { type HeartbeatOptions, heartbeat, type TickResult } from './heartbeat/heartbeat.js';
export type { UpdateItem } from './heartbeat/poll-sources.js';
export { formatScheduleEntry, SCHEDULERS, type Schedule, type Scheduler } from './heartbeat/schedule.js';
export { type Refinement, type RefineOptions, refine } from './refine.js';
export type { Handoff } from './switch/handoff.js';
export { getPendingHandoff, type SwitchOptions, type SwitchResult, switchPersona } from './switch/switch.js';
