import { comparePatch, compare as comparePoints } from '@/lib/checkpoints/compare';
import { WORK_TREE } from '@/lib/checkpoints/names';
import { diffFiles, patchOf } from '@/lib/diff/files';
import { changeIn } from '@/lib/operations/preview';
import { sidesOf } from '@/lib/rules/compare';
import { faceOf, groupsOf, requireGroup } from '@/lib/rules/groups';
import { requireScope } from '@/lib/rules/scopes';
import { readCatalog } from '@/lib/skills/catalog';
import { historyByName } from '@/lib/skills/find';
import { changesOf } from '@/lib/skills/review/changes';
import { alike, compare as compareEditions } from '@/lib/skills/review/compare';
import { editionAt } from '@/lib/skills/review/resolve';
import { openScorer } from '@/lib/skills/review/scorer';
import type { Kind } from '@/lib/skills/skill';
import { filesJson } from '../change';
import { atRoot } from '../commands/checkpoint-invoke';
import { changedFields, openBook } from '../commands/rule-history';
import { comparisonJson } from '../commands/skill-compare';
import type { Invocation } from '../invocation';
import { READS, required, SUBJECT, type Subject, tool, word } from './tool';

interface Pair extends Subject {
  from: string;
  to: string;
  file?: string | undefined;
}

export const compare = tool(
  READS,
  { ...SUBJECT, from: word('version'), to: word('version').default('current'), file: word('file').optional() },
  (invocation, { kind, ...pair }) => {
    if (kind === 'checkpoint') return checkpoints(invocation, pair);
    return kind === 'rule' ? rules(invocation, pair) : versions(invocation, kind, pair);
  },
);

async function versions({ ctx, project, cwd }: Invocation, kind: Kind, pair: Pair): Promise<object> {
  const history = await historyByName(ctx, project, required(pair, 'name'), cwd, kind);
  const [a, b] = alike(await editionAt(ctx, history, pair.from), await editionAt(ctx, history, pair.to));
  const changes = await changesOf(ctx, a, b);
  const shown = pair.file ? changeIn({ changes }, pair.file) : changes.find(({ name }) => name === b.entry);
  const diff = { files: filesJson(await diffFiles(ctx, changes)), patch: shown && (await patchOf(ctx, shown)) };
  if (kind === 'file') return diff;
  const scorer = await openScorer(ctx, await readCatalog(ctx, project));
  return { ...comparisonJson(await compareEditions(ctx, scorer, a, b, 'checks')), ...diff };
}

async function rules(invocation: Invocation, pair: Pair): Promise<object> {
  const book = await openBook(invocation, {});
  const scope = requireScope(book.project, required(pair, 'scope'));
  const group = requireGroup(groupsOf(book.graph, scope), scope, required(pair, 'name'));
  const versionAt = (version: string): string => (version === 'current' ? String(faceOf(group).version) : version);
  const { a, b } = sidesOf(book, scope, { group: group.id, a: versionAt(pair.from), b: versionAt(pair.to) });
  return { a, b, changed: changedFields(a, b) };
}

async function checkpoints(invocation: Invocation, { from, to, file }: Pair): Promise<object> {
  const { ctx, project } = await atRoot(invocation);
  const pointAt = (point: string): string => (point === 'current' ? WORK_TREE : point);
  const points = { from: pointAt(from), to: pointAt(to) };
  const { files } = await comparePoints(ctx, project, points);
  return { files: filesJson(files), patch: file && (await comparePatch(ctx, project, { ...points, file })) };
}
