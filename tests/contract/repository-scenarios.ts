import { expect } from 'vitest';
import { listWorkTrees, saveWorkTree } from '@/lib/checkpoints/saved-work-trees';
import { historyFile } from '../support/autopilot';

// `arrange` returns the request, and a check of the repository as it must be once that is done.
// Every repository here has `kept.txt`, tracked and unchanged.

function twoPhases(ws) {
  const first = ws.phase(1, {
    'kept.txt': 'kept\n',
    'code.txt': 'one\n',
    'gone.txt': 'gone\n',
    '.gitignore': '.env\n',
  });
  const second = ws.phase(2, { 'code.txt': 'two\n', 'gone.txt': null, 'lib/new.txt': 'new\n' });
  ws.write({ '.env': 'KEY=1\n', 'output/run.jsonl': '{}\n' });
  return { first, second };
}

function edit(ws) {
  ws.write({ 'code.txt': 'staged\n' });
  ws.git('add', 'code.txt');
  ws.write({ 'code.txt': 'unstaged\n' });
}

const at = (ws, commit) => () =>
  expect([ws.tree(), ws.status(), ws.read('.env')]).toEqual([ws.tree(commit), '? output/run.jsonl', 'KEY=1\n']);

export const repositoryScenarios = [
  {
    name: 'a soft rollback of an Autopilot project',
    arrange(ws) {
      ws.write({
        '.autopilot/learnings.md': 'Known\n',
        [historyFile(ws)]: JSON.stringify({ projects: [{ path: ws.root, status: 'completed' }] }, null, 2),
      });
      twoPhases(ws);
      const expected = () => {
        expect([ws.read('code.txt'), ws.exists('lib'), ws.status()]).toEqual(['one\n', false, '? output/run.jsonl']);
        expect(ws.git('show', 'HEAD:.autopilot/learnings.md')).toMatch(/^Known\n.*Reason: (why|doomed)\n/s);
      };
      return { request: { kind: 'checkpoint.rollback', target: '1' }, expected };
    },
  },
  {
    name: 'a hard rollback that saves work',
    arrange(ws) {
      const { first } = twoPhases(ws);
      edit(ws);
      return {
        request: { kind: 'checkpoint.rollback', target: '1', hard: true, saveWork: true },
        expected: at(ws, first),
      };
    },
  },
  {
    name: 'a checkpoint',
    arrange(ws) {
      twoPhases(ws);
      edit(ws);
      const expected = () =>
        expect([ws.git('show', 'autopilot/phase-002-complete:code.txt'), ws.status()]).toEqual(['unstaged', '']);
      return { request: { kind: 'checkpoint.create', phase: 2 }, expected };
    },
  },
  {
    name: 'a revert',
    arrange(ws) {
      const { first, second } = twoPhases(ws);
      return { request: { kind: 'checkpoint.revert', target: second }, expected: at(ws, first) };
    },
  },
  ...['restore', 'pick'].map((verb) => ({
    name: `a ${verb} from a backup`,
    arrange(ws) {
      const { first, second } = twoPhases(ws);
      ws.git('branch', 'autopilot-backup-20260129-1430');
      ws.git('reset', '-q', '--hard', first);
      return {
        request: { kind: `checkpoint.${verb}`, backup: '20260129-1430', commits: [second] },
        expected: at(ws, second),
      };
    },
  })),
  {
    name: 'a new branch',
    arrange(ws) {
      twoPhases(ws);
      return {
        request: { kind: 'checkpoint.branch', name: 'work' },
        expected: () => expect(ws.git('branch', '--show-current')).toBe('work'),
      };
    },
  },
  {
    name: 'the saving of work',
    arrange(ws) {
      const { second } = twoPhases(ws);
      edit(ws);
      return { request: { kind: 'work.save', paths: ['code.txt'] }, expected: at(ws, second) };
    },
  },
  {
    name: 'the restoring of a saved work tree',
    async arrange(ws) {
      twoPhases(ws);
      ws.write({ 'code.txt': 'then\n' });
      await saveWorkTree(ws.ctx, ws.project);
      edit(ws);
      return {
        request: { kind: 'work.restore', workTree: listWorkTrees(ws.ctx, ws.project)[0].id },
        expected: () => expect([ws.read('code.txt'), ws.read('.env')]).toEqual(['then\n', 'KEY=1\n']),
      };
    },
  },
  {
    name: 'the undo of a checkpoint',
    async arrange(ws) {
      twoPhases(ws);
      edit(ws);
      const seen = () => [ws.state(), ws.status(), ws.head(), ws.git('tag')];
      const before = seen();
      const { id } = await ws.checkpoint({ phase: 3 });
      return { request: { kind: 'undo', operation: id }, expected: () => expect(seen()).toEqual(before) };
    },
  },
  ...['work.return', 'undo'].map((kind) => ({
    name: kind === 'undo' ? 'the undo of a git rollback' : 'the return of saved work',
    async arrange(ws) {
      twoPhases(ws);
      edit(ws);
      const before = [ws.state(), ws.status()];
      const { id } = await (kind === 'undo' ? ws.back('1', { saveWork: true }) : ws.run({ kind: 'work.save' }));
      return { request: { kind, operation: id }, expected: () => expect([ws.state(), ws.status()]).toEqual(before) };
    },
  })),
];
