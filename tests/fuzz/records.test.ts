import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { chainedLine } from '@/lib/audit/compass-log';
import { linesOf, readLine } from '@/lib/audit/lines';
import { parseJson } from '@/lib/files/json';
import { readExport } from '@/lib/rule-stores/exchange';
import { recordsOf } from '@/lib/rule-stores/record';
import { readEntry } from '@/lib/skills/manifest/entry';
import { readCompassLog } from '@/lib/trail/compass';
import { memory } from '../support/memorygraph';
import { damaged, RUNS, textsOf, values } from './pieces';

const holds = (...parts) => fc.assert(fc.property(...parts), RUNS);
const nested = (depth, inside = '') => '['.repeat(depth) + inside + ']'.repeat(depth);

it('counts as nesting only the brackets outside strings', () =>
  holds(textsOf('[', '{', ']', '"', '\\'), (text) => {
    const string = JSON.stringify(text);
    expect(parseJson(nested(500, string)).flat(500)).toEqual([text]);
    expect(() => parseJson(`[${string},${nested(500)}]`)).toThrow('nested more than 500 levels');
  }));

it('reads a rollback that it appends to a log, whatever the log held', async () => {
  const event = { type: 'rollback', severity: 'WARN', skillHash: 'a', message: 'Rolled back from 2 to 1: why' };
  const sound = JSON.parse(chainedLine(Buffer.alloc(0), event, 'theirs', 1));
  const lines = fc.oneof(
    damaged(sound).map((line) => JSON.stringify(line)),
    textsOf('{', '}', '"type":', '"rollback"'),
    fc.constant(`{"entryHash":"a","findings":${nested(20_000)}}`),
  );
  await holds(fc.array(lines, { maxLength: 4 }), fc.constantFrom('\n', '\r\n', '\r'), (written, end) => {
    const log = written.join(end);
    const { found } = readCompassLog(log + chainedLine(Buffer.from(log), event, 'ours', 1), { name: 'pdf' });
    expect(found.at(-1).event).toMatchObject({ operation: 'ours', from: '2', to: '1', reason: 'why' });
  });
});

it('takes a line of an export only as Backstep writes it', () =>
  holds(values, fc.nat(), fc.string({ maxLength: 2 }), (value, place, added) => {
    const line = linesOf([{ hash: 'a'.repeat(64), record: JSON.stringify({ seq: 1, value }) }]).slice(0, -1);
    expect(readLine(line).seq).toBe(1);
    const changed = line.slice(0, place % line.length) + added + line.slice((place % line.length) + 1);
    if (changed !== line) expect(readLine(changed)).not.toEqual(readLine(line));
  }));

it('lets no damaged rule record hide a sound one', async () => {
  const [sound, other] = ['brg-a', 'brg-b'].map((group) => memory(group, 1, 'Be brief.', 1));
  const { id: _, ...fields } = other;
  const memories = fc.oneof(
    damaged(fields).map((each) => ({ ...each, id: 'other' })),
    damaged(JSON.parse(other.content)).map((content) => ({ ...other, content: JSON.stringify(content) })),
  );
  await holds(
    memories,
    damaged({ type: 'REPLACES', from_memory_id: sound.id, to_memory_id: sound.id }),
    (bad, link) => {
      const file = JSON.stringify({ format_version: '2.0', memories: [bad, sound], relationships: [link] });
      const graph = readExport(Buffer.from(file), 'rules.json');
      const { byScope, broken } = recordsOf(graph);
      const read = [...byScope.values()].flat();
      expect(read.map((record) => record.memory.id)).toContain(sound.id);
      expect(read.length + broken.length).toBe(graph.memories.length);
    },
  );
});

it('keeps a manifest’s version whatever its other fields hold, and gives it no impossible score or time', async () => {
  const fields = { timestamp: 1, overall_score: 1, verdict: 1, target_dimension: 1, dimension_scores: 1, backstep: 1 };
  await holds(damaged(fields), (entry) => {
    const [{ version, time, facts }] = readEntry({ ...entry, version: '1.0.0' });
    expect(version).toBe('1.0.0');
    expect(new Date(time ?? 0).getTime()).not.toBeNaN();
    expect(Math.abs((facts.score ?? 50) - 50)).toBeLessThanOrEqual(50);
  });
});
