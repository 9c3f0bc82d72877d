import { expect } from 'vitest';
import { hookStatus } from '@/lib/capture/hook-settings';
import { saveWorkTree } from '@/lib/checkpoints/saved-work-trees';
import { changedSince } from '@/lib/plans/since';
import { FILE, pdf, withCapture } from '../capture/support';
import { userFiles } from './scenarios';

export const captureScenarios = [
  {
    name: 'the rollback of an instruction file',
    async arrange(ws) {
      const old = withCapture(ws).commit({ 'CLAUDE.md': '\uFEFFOld\r\n' });
      const expected = userFiles(ws);
      ws.write({ 'CLAUDE.md': 'Edited by hand\n' });
      return { plan: await ws.planFile('CLAUDE.md', old), expected };
    },
  },
  {
    name: 'a rollback of several things to a moment',
    async arrange(ws) {
      ws.commit({ [FILE]: pdf('One'), 'CLAUDE.md': 'One\n' });
      const expected = userFiles(ws);
      ws.commit({ [FILE]: pdf('Two'), 'CLAUDE.md': null, 'AGENTS.md': 'Something else\n' });
      const time = Date.UTC(2026, 0, 1, 12);
      const items = (await changedSince(ws.ctx, ws.project, time)).items.map(({ id }) => id);
      return { plan: await ws.plan({ kind: 'project.rollback', time, items }), expected };
    },
  },
  {
    name: 'the installing of the hook',
    async arrange(ws) {
      ws.write({ '.claude/settings.local.json': '{ "model": "opus" }\n' });
      const expected = () => expect(hookStatus(ws.ctx, ws.project)).toBe('installed');
      return { plan: await ws.plan({ kind: 'hook.install' }), expected };
    },
  },
  {
    name: 'the restoring of a saved work tree',
    async arrange(ws) {
      ws.commit({ 'kept.txt': 'kept\n', 'a.txt': 'a\n' });
      ws.write({ 'a.txt': 'edited\n', 'new.txt': 'new\n' });
      await saveWorkTree(ws.ctx, ws.project);
      const expected = userFiles(ws);
      ws.write({ 'a.txt': 'wrecked\n', 'new.txt': null, 'junk.txt': 'junk\n' });
      return { request: { kind: 'work.restore', workTree: 1 }, expected };
    },
  },
];
