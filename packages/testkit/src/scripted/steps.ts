export type HarnessName = 'claude' | 'codex' | 'opencode';

/** One reply of the scripted model, in words that hold for every harness. */
export type Step =
  | { text: string }
  | { shell: string }
  | { read: string }
  | { write: string; contents: string }
  | { mcp: string; tool: string; input?: object }
  /** Loads a skill, as the harness offers it. */
  | { skill: string }
  /** Hands these steps to a subagent, and waits for it. */
  | { subagent: Step[] }
  /** Any other tool, by the harness's own name for it. */
  | { call: string; input: object }
  /** Answers with an HTTP error. */
  | { fail: number; message: string }
  /** Never answers. */
  | { hang: true }
  /** Works a step out from the request that it answers. */
  | ((request: ModelRequest) => Step);

/** What the model received. */
export interface ModelRequest {
  harness: HarnessName;
  model: string;
  effort: string | undefined;
  /** The system and developer messages. */
  instructions: string;
  /** The other messages, without tool calls and their results. */
  conversation: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** Each tool result so far, by the id of its call. */
  results: Map<string, string>;
  headers: Record<string, string | string[] | undefined>;
  /** The whole body, as JSON. */
  raw: string;
}

/** A call in a harness's own terms. A text input makes it a free-form call. */
export interface Call {
  name: string;
  namespace?: string;
  input: object | string;
}

export type Reply = { text: string } | (Call & { id: string });
