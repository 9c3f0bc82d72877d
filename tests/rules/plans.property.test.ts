import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { firstBlocker } from '@/lib/operations/plan';
import { BEHAVIOR, PROSE, ruleWorkspace, STORES } from '../support/rules';

const pick = fc.nat(50);
const text = fc.constantFrom('One.', 'Two.', 'Three.');
const priority = fc.constantFrom(10, 50, 90);
const step = fc.oneof(
  fc.record({ kind: fc.constant('add'), text, priority }),
  fc.record({ kind: fc.constant('edit'), pick, text, priority }),
  fc.record({ kind: fc.constantFrom('remove', 'rollback', 'rollback-all', 'undo'), pick }),
  fc.record({ kind: fc.constantFrom('remove', 'rollback-all'), pick }),
);

const inForce = (records) =>
  records.filter((each) => each.active).map((each) => [each.rule_group_id, each.rule, each.priority]);

it.each(STORES)(
  'in the %s store, versions only grow, one at most is active, and any moment can be returned to',
  (store) =>
    fc.assert(
      fc.property(fc.array(step, { minLength: 6, maxLength: 14 }), pick, async (steps, last) => {
        const ws = await ruleWorkspace(store, []);
        let now = Date.parse('2026-04-01T00:00:00Z');
        ws.ctx.now = () => now;
        const past = [{ time: now, rules: [] }];
        const undoable = [];
        for (const { kind, pick: at, ...content } of [
          { kind: 'add', text: 'One.' },
          ...steps,
          { kind: 'rollback-all', pick: last },
        ]) {
          now += 60_000;
          const before = ws.records();
          const { rule_group_id: group, version, rule } = before[at % before.length] ?? {};
          const moment = past[at % past.length];
          const fields = {
            group,
            version: String(version),
            at: moment && new Date(moment.time).toISOString(),
            ...content,
          };
          const plan = await (kind === 'undo' && undoable.length > 0
            ? ws.planUndo(undoable.pop())
            : ws.planRule(kind === 'undo' ? 'remove' : kind, fields));
          if (!firstBlocker(plan)) undoable.push((await ws.confirm(plan)).id);

          const after = ws.records();
          const lasting = ({ rule_group_id, version, rule, priority, modified_at }) => [
            rule_group_id,
            version,
            rule,
            priority,
            modified_at,
          ];
          expect(after.map(lasting)).toEqual(expect.arrayContaining(before.map(lasting)));
          for (const id of new Set(after.map((record) => record.rule_group_id))) {
            const own = after.filter((record) => record.rule_group_id === id);
            expect(own.map((record) => record.version)).toEqual(own.map((_, index) => index + 1));
            expect(own.slice(0, -1).filter((record) => record.active)).toEqual([]);
          }
          if (kind === 'rollback') expect(inForce(after).find(([id]) => id === group)[1]).toBe(rule);
          if (kind === 'rollback-all') expect(inForce(after)).toEqual(moment.rules);
          expect(ws.listed().sort()).toEqual(ws.active());
          expect(ws.read(BEHAVIOR).startsWith(PROSE)).toBe(true);
          past.push({ time: now, rules: inForce(after) }, { time: now + 59_999, rules: inForce(after) });
        }
      }),
      { numRuns: { 'built-in': 12, command: 1 }[store] ?? 3 },
    ),
);
