import { storePlan } from '@/lib/operations/store';
import { planEvaluation } from '@/lib/skills/plans/evaluate';
import { editor } from '../review/editor';
import { skill } from '../review/skills';
import { PNG, skillText } from '../support/scratch';

// Every kind of plan joins this list, and with that the contract in plans.test.ts.
// `arrange` returns the stored plan, and the user's files as they must be once it is done.

const DIR = '.claude/skills/pdf';

const userFiles = (ws) => ws.state('.', { skip: ['.git', '.skill-compass'] });

const BYSTANDERS = { [`${DIR}/.env`]: 'KEY=1\n', [`${DIR}/notes.txt`]: 'untracked\n', 'output/run.jsonl': '{}\n' };

function twoCommitsAndAnEdit(ws) {
  const old = ws.commit({
    '.gitignore': '.env\nnotes.txt\noutput/\n',
    '.claude/skills/other/SKILL.md': skillText('other', 'Untouched'),
    [`${DIR}/SKILL.md`]: `\uFEFF${skillText('pdf', 'Old').replaceAll('\n', '\r\n')}`,
    [`${DIR}/scripts/run.sh`]: { content: '#!/bin/sh\n', mode: 0o755 },
    [`${DIR}/swap/logo.png`]: PNG,
  });
  ws.write(BYSTANDERS);
  const before = userFiles(ws);
  ws.write({ [`${DIR}/scripts`]: null, [`${DIR}/swap`]: null });
  ws.commit({ [`${DIR}/SKILL.md`]: skillText('pdf', 'New'), [`${DIR}/swap`]: 'now a file\n' });
  ws.write({ [`${DIR}/SKILL.md`]: skillText('pdf', 'Edited by hand') });
  return { old, before };
}

export const scenarios = [
  {
    name: 'a first rollback, to a commit',
    async arrange(ws) {
      const { old, before } = twoCommitsAndAnEdit(ws);
      return { plan: await ws.planRollback('pdf', old), expected: before };
    },
  },
  {
    name: 'a rollback to a SkillCompass snapshot',
    async arrange(ws) {
      const texts = ['One', 'Two', 'Three'].map((body) => skillText('pdf', body));
      ws.compass('pdf', texts, { theirs: { kept: true } });
      ws.write({
        [`${DIR}/SKILL.md`]: { content: texts[0], mode: 0o600 },
        '.skill-compass/cc/pdf/audit.jsonl': '{"type":"eval"}\n',
      });
      const expected = userFiles(ws);
      ws.write({ [`${DIR}/SKILL.md`]: texts[2] });
      return { plan: await ws.planRollback('pdf', '1.0.0'), expected };
    },
  },
  {
    name: 'the restoring of a deleted skill',
    async arrange(ws) {
      const old = ws.commit({
        'README.md': 'Hello\n',
        [`${DIR}/SKILL.md`]: skillText('pdf', 'Old'),
        [`${DIR}/docs/a.md`]: 'A\n',
      });
      const expected = userFiles(ws);
      ws.commit({ '.claude': null });
      return { plan: await ws.planRollback('pdf', old), expected };
    },
  },
  {
    name: 'a snapshot',
    async arrange(ws) {
      ws.write({ [`${DIR}/SKILL.md`]: skillText('pdf', 'Only'), ...BYSTANDERS });
      return { plan: await ws.planSnapshot('pdf'), expected: userFiles(ws) };
    },
  },
  {
    name: 'an improvement of unsaved changes',
    async arrange(ws) {
      const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
      const [vague, better] = [skill({ name: 'pdf', description: 'Helps.' }), skill({ name: 'pdf' })];
      ws.commit({ [`${DIR}/SKILL.md`]: skillText('pdf', 'Old') });
      ws.write({ [`${DIR}/SKILL.md`]: windows(better), ...BYSTANDERS });
      const expected = userFiles(ws);
      ws.write({ [`${DIR}/SKILL.md`]: windows(vague) });
      return { plan: await (await editor(ws, 'pdf')).plan({ 'SKILL.md': better }, 'trigger'), expected };
    },
  },
  {
    name: "the recording of a model's scores",
    async arrange(ws) {
      const text = skillText('pdf', 'Two');
      ws.compass('pdf', [skillText('pdf', 'One')], { theirs: { kept: true } });
      ws.write({ [`${DIR}/SKILL.md`]: text, ...BYSTANDERS });
      const rating = { source: 'model', model: 'ollama/any', scores: [8, 8, 8, 8, 8, 8], overall: 80, verdict: 'PASS' };
      const plan = storePlan(ws.ctx, planEvaluation(ws.ctx, await ws.history('pdf'), rating));
      return { plan, expected: userFiles(ws) };
    },
  },
  {
    name: 'an undo',
    async arrange(ws) {
      const { old } = twoCommitsAndAnEdit(ws);
      const expected = userFiles(ws);
      await ws.rollback('pdf', old);
      return { plan: await ws.planUndo(), expected };
    },
  },
];

export { userFiles };
