import { readFileSync, type Stats } from 'node:fs';
import path from 'node:path';
import { type ChainRow, openChain, selectChains, updateChain } from '@/db/queries/audit-chains';
import type { AuditEvent } from '../audit/entry';
import type { Filter } from '../audit/filter';
import { storeReading } from '../audit/foreign';
import { only, unique } from '../collections';
import type { Context } from '../context';
import { causeOf, type Notice, notice, noticeOf } from '../errors';
import { hasMoreLines } from '../files/line-ends';
import { baseName, isSafeName, parentOf, relativeTo } from '../files/paths';
import { listFolder, stampOf, statOf } from '../files/read';
import { decodeText, lineNotUtf8 } from '../files/text';
import { LIMITS, MB } from '../limits';
import type { Project } from '../projects/project';
import { isMissing, requireProject } from '../projects/registry';
import { readCatalog } from '../skills/catalog';
import { PLATFORMS } from '../skills/manifest/read';
import { scanSkills } from '../skills/scan';
import type { Catalog } from '../skills/skill';
import { STORE_NAME } from '../skills/walker';
import { gatherAutopilot } from './autopilot';
import { gatherCommits, subjectOfSkill } from './commits';
import { readCompassLog } from './compass';

/**
 * Reads what other tools have logged since the last call, and skills' commits if the filter asks for them. Call it
 * before listing or counting entries. While nothing has changed, it costs a look at each log's date.
 */
export async function gatherEntries(
  ctx: Context,
  { projects, sources }: Pick<Filter, 'projects' | 'sources'>,
): Promise<void> {
  for (const project of projects.map((id) => requireProject(ctx, id))) {
    if (isMissing(project)) continue;
    const own = openChain(ctx.db, project.id, 'own');
    // A project that cannot be read must not hide the others' entries, nor pass unremarked.
    const remarks = await gatherIn(ctx, project, sources?.includes('git')).then(
      () => [],
      (error) => [noticeOf(error)],
    );
    if (JSON.stringify(remarks) !== JSON.stringify(own.remarks)) updateChain(ctx.db, own.id, { remarks });
  }
}

async function gatherIn(ctx: Context, project: Project, commits = false): Promise<void> {
  let catalog: Promise<Catalog> | undefined;
  const catalogNow = (): Promise<Catalog> => (catalog ??= readCatalog(ctx, project));
  await gatherCompass(ctx, project, catalogNow);
  if (!project.personal) gatherAutopilot(ctx, project);
  if (commits) gatherCommits(ctx, await catalogNow());
}

async function gatherCompass(ctx: Context, project: Project, catalog: () => Promise<Catalog>): Promise<void> {
  const chains = new Map(
    selectChains(ctx.db, [project.id]).flatMap((chain) =>
      chain.source === 'skillcompass' ? [[chain.name, chain]] : [],
    ),
  );
  for (const file of storesOf(ctx, project).flatMap(logsIn)) {
    const name = relativeTo(project.root, file);
    const chain = chains.get(name) ?? openChain(ctx.db, project.id, 'skillcompass', name);
    chains.delete(name);
    const stat = statOf(file);
    if (stat && (!chain.stamp || chain.stamp !== stampOf(stat))) readLog(ctx, chain, file, stat, await catalog());
  }
  for (const chain of chains.values())
    if (chain.stamp !== 'absent') storeReading(ctx, chain, { stamp: 'absent', count: 0, found: [] });
}

function readLog(ctx: Context, chain: ChainRow, file: string, stat: Stats, catalog: Catalog): void {
  const stamp = stampOf(stat);
  const log = textOf(file, stat, chain.name);
  if (log.text === undefined) {
    updateChain(ctx.db, chain.id, { stamp, remarks: log.remarks });
    return;
  }
  const { remarks = [], ...reading } = readCompassLog(log.text, subjectOfLog(catalog, chain.name));
  storeReading(ctx, chain, { stamp, ...reading, remarks: [...log.remarks, ...remarks] });
}

/** A byte from another encoding is named, and does not hide the sound lines around it. */
function textOf(file: string, stat: Stats, shown: string): { text?: string; remarks: Notice[] } {
  if (stat.size > LIMITS.manifestBytes)
    return { remarks: [notice('manifest-too-large', { path: shown, limit: LIMITS.manifestBytes / MB })] };
  try {
    const bytes = readFileSync(file);
    const [text, line] = [decodeText(bytes), lineNotUtf8(bytes)];
    if (hasMoreLines(text, LIMITS.stateLines))
      return { remarks: [notice('too-many-lines', { path: shown, limit: LIMITS.stateLines })] };
    return { text, remarks: line ? [notice('not-utf-8', { path: shown, line })] : [] };
  } catch (error) {
    return { remarks: [notice('unreadable', { path: shown, cause: causeOf(error) })] };
  }
}

/** A log is filed under a name, as a manifest is. One that fits no single skill keeps that name and has no path. */
function subjectOfLog({ skills }: Catalog, log: string): AuditEvent['subject'] {
  const name = baseName(parentOf(log));
  const isNamed = (other: string | null | undefined): boolean => other?.toLowerCase() === name.toLowerCase();
  const skill =
    only(
      skills.filter(({ manifests }) => manifests.some((each) => isNamed(each.name) && log.startsWith(each.store))),
    ) ?? only(skills.filter((each) => isNamed(each.name) || isNamed(each.summary?.name)));
  return skill ? subjectOfSkill(skill) : { kind: 'skill', id: '', name, path: '' };
}

const WALK_LASTS_MS = 30_000;
const walks = new Map<string, { time: number; stores: string[] }>();

/** A store can be in any folder that an agent worked in. Finding those means a walk, so that is done now and then. */
function storesOf(ctx: Context, project: Project): string[] {
  let walk = walks.get(project.root);
  if (!walk || Math.abs(ctx.now() - walk.time) > WALK_LASTS_MS) {
    walk = { time: ctx.now(), stores: [...scanSkills(ctx, project, []).stores] };
    walks.set(project.root, walk);
  }
  return unique([path.join(project.root, STORE_NAME), ...walk.stores]).filter((store) => statOf(store)?.isDirectory());
}

/** Only real folders are entered and only real files read, so no link in a cloned store leads anywhere else. */
function logsIn(store: string): string[] {
  const below = (folder: string): string[] =>
    listFolder(folder).flatMap((entry) =>
      entry.isDirectory() && isSafeName(entry.name) ? [path.join(folder, entry.name)] : [],
    );
  return below(store)
    .flatMap((folder) => [folder, ...(PLATFORMS.includes(path.basename(folder)) ? below(folder) : [])])
    .map((folder) => path.join(folder, 'audit.jsonl'))
    .filter((file) => statOf(file)?.isFile());
}
