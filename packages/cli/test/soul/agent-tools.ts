import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { vi } from 'vitest';

const RESULT_EVENT = '{"type":"result","subtype":"success","is_error":false,"session_id":"c1","result":"Done."}';

/**
 * Runs a launch whose fake Claude Code waits while `act` calls the persona's tools over MCP. `act` gets a function that
 * returns a tool's result, and the launcher's process.
 */
export async function launchWithTools(user, args, act, options = {}) {
  const directory = join(user.root, `launch-${Math.random().toString(36).slice(2)}`);
  const harness = user.fakeHarness(
    `mkdir '${directory}'; mkfifo '${directory}/done'
    cat "$(printf '%s\\n' "$@" | grep mcp.json)" > '${directory}/mcp'
    cat '${directory}/done'; echo '${RESULT_EVENT}'`,
  );
  const launcher = user.cli(args, options);
  const { url } = await vi.waitFor(() => JSON.parse(readText(directory, 'mcp')).mcpServers.persona, {
    timeout: 60_000,
    interval: 10,
  });
  const authorization = `Bearer ${harness.call().env.AGENTWORKFORCE_ENDPOINT_TOKEN}`;
  async function callTool(name, input = {}) {
    const body = JSON.stringify({ id: 1, method: 'tools/call', params: { name, arguments: input } });
    const { result } = await (await fetch(url, { method: 'POST', headers: { authorization }, body })).json();
    if (result.isError) throw new Error(result.content[0].text);
    return JSON.parse(result.content[0].text);
  }
  try {
    await act(callTool, launcher);
  } finally {
    if (!launcher.killed) await writeFile(join(directory, 'done'), '');
  }
  return launcher;
}
