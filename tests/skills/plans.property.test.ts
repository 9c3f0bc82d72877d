import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { verifyChain } from '@/lib/audit/verify';
import { sha } from '../support/scratch';
import { workspace } from '../support/workspace';

const content = fc.constantFrom('a', 'b\r\n', '\uFEFFc', '');
const file = fc.oneof(content, fc.record({ content, mode: fc.constant(0o755) }), fc.constant({ link: 'elsewhere' }));
const folder = fc.record({
  'SKILL.md': content,
  x: fc.option(fc.oneof(file, fc.record({ inner: file }))),
  'd/y': fc.option(file),
  '文 z': fc.option(file),
});
const change = fc.record({ folder, save: fc.constantFrom('commit', 'snapshot', 'none') });

it('restores any saved state of a folder exactly, and undo walks back through every state that was left', async () => {
  const property = fc.property(
    fc.array(change, { minLength: 2, maxLength: 5 }),
    fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
    async (changes, picks) => {
      const ws = await workspace();
      const saved = [];
      for (const { folder: files, save } of changes) {
        ws.write({ 's/a': null });
        for (const [name, value] of Object.entries(files))
          if (value !== null)
            ws.write(value.inner === undefined ? { [`s/a/${name}`]: value } : { [`s/a/${name}/inner`]: value.inner });
        if (save === 'commit') saved.push({ id: ws.commit(), state: ws.state('s/a') });
        if (save === 'snapshot' && (await ws.timeline('a')).canSnapshot)
          saved.push({ id: (await ws.snapshot('a')).to.version, state: ws.state('s/a') });
      }

      const left = [];
      for (const { id, state } of saved.length > 0 ? picks.map((pick) => saved[pick % saved.length]) : []) {
        const before = ws.state('s/a');
        const plan = await ws.planRollback('a', id);
        if (plan.checks[0].level === 'blocking') {
          // A commit cannot displace an untracked file; otherwise only "no change" may block.
          if (plan.checks[0].code === 'in-the-way') expect(id).toMatch(/^git:/);
          else expect(before).toMatchObject(state);
          continue;
        }
        await ws.confirm(plan);
        left.push(before);
        if (id.startsWith('git:')) expect(ws.state('s/a')).toMatchObject(state);
        else expect(ws.state('s/a')).toEqual(state);
        const { current_version } = ws.json('.skill-compass/a/manifest.json');
        expect(sha(ws.read(`.skill-compass/a/snapshots/${current_version}.md`))).toBe(sha(ws.read('s/a/SKILL.md')));
        expect(await ws.current('a')).toBeDefined();
      }
      for (const before of left.reverse()) {
        await ws.undo();
        expect(ws.state('s/a')).toEqual(before);
      }
      expect(verifyChain(ws.ctx, ws.project.id).valid).toBe(true);
    },
  );
  await fc.assert(property, { numRuns: 30, endOnFailure: true });
});
