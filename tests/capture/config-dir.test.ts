import { expect, it } from 'vitest';
import { workspace } from '../support/workspace';

it("installs the user's hook where CLAUDE_CONFIG_DIR has Claude Code look", async () => {
  const ws = await workspace();
  ws.env.CLAUDE_CONFIG_DIR = ws.at('../work account');
  expect((await ws.cli('hook', 'install', '--user', '--yes')).status).toBe(0);
  expect(ws.json('../work account/settings.json').hooks.PreToolUse).toHaveLength(1);
  expect(ws.exists(`${ws.home}/.claude`)).toBe(false);
  expect((await ws.cli('undo', '--yes')).status).toBe(0);
  expect(ws.exists('../work account')).toBe(false);
});
