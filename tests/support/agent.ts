import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

/** Starts `backstep mcp` in a scratch project, and connects the SDK's own client to it. */
export async function connectAgent(space, program, { name = 'test-agent', flags = [] } = {}) {
  const client = new Client({ name, version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [program, 'mcp', ...flags],
      cwd: space.root,
      env: space.env,
    }),
  );
  const raw = (tool, input = {}) => client.callTool({ name: tool, arguments: input });
  const parsed = (isError) => async (tool, input) => {
    const result = await raw(tool, input);
    if (Boolean(result.isError) !== isError) throw new Error(result.content[0].text);
    return JSON.parse(result.content[0].text);
  };
  return { client, raw, call: parsed(false), refusal: async (tool, input) => (await parsed(true)(tool, input)).error };
}
