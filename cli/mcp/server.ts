import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { noticeOf } from '@/lib/errors';
import { messages, t } from '@/messages';
import { explain } from '@/messages/explain';
import { version } from '../../package.json';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { printable } from '../output';
import { fitted } from './bounds';
import { confirmPlan, createCheckpoint, planStatus, previewRollback, snapshot } from './changing';
import { compare } from './comparing';
import { audit, evaluate, history, list } from './reading';
import type { Tool, ToolName } from './tool';

const TOOLS: Record<ToolName, Tool> = {
  list,
  history,
  compare,
  evaluate,
  audit,
  snapshot,
  create_checkpoint: createCheckpoint,
  preview_rollback: previewRollback,
  plan_status: planStatus,
  confirm_plan: confirmPlan,
};

const LONGEST_CLIENT_NAME = 100;

export async function serveAgents(flags: Flags, { allowConfirm }: { allowConfirm?: true }): Promise<void> {
  const { instructions, tools } = messages.cli.mcp;
  const invocation = await invoke(flags, 'mcp');
  const server = new McpServer({ name: 'backstep', version }, { instructions });
  const content = (value: object): CallToolResult['content'] => [{ type: 'text', text: fitted(value) }];

  const call = async ({ run }: Tool, input: unknown): Promise<CallToolResult> => {
    const client = printable(server.server.getClientVersion()?.name.trim() || '?').slice(0, LONGEST_CLIENT_NAME);
    try {
      return { content: content(await run({ ...invocation, ctx: { ...invocation.ctx, client } }, input)) };
    } catch (error) {
      return { isError: true, content: content({ error: explain(t, noticeOf(error)) }) };
    }
  };

  for (const [name, tool] of Object.entries(TOOLS)) {
    if (tool === confirmPlan && !allowConfirm) continue;
    const config = { description: tools[name as ToolName], inputSchema: tool.input, annotations: tool.annotations };
    server.registerTool(name, config, (input) => call(tool, input));
  }
  await server.connect(new StdioServerTransport());
}
