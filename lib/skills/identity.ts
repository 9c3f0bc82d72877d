import { readFileSync, type Stats } from 'node:fs';
import path from 'node:path';
import { type SkillRow, selectSkills, upsertSkills } from '@/db/queries/skills';
import { only, unique } from '../collections';
import type { Context } from '../context';
import { causeOf, notice } from '../errors';
import { sha256 } from '../files/hash';
import { inodeOf, stampOf, statOf } from '../files/read';
import { LIMITS, MB } from '../limits';
import type { Project } from '../projects/project';
import { type SkillSummary, summarise } from './frontmatter';
import { keyOf, type Sighting } from './sightings';
import type { Kind } from './skill';

export interface Identified {
  row: SkillRow;
  via: string[];
  /** Of the main file; undefined if it is gone. */
  stat: Stats | undefined;
}

/** Gives each sighting its lasting id. A skill that has moved keeps its id; one that is gone is still returned. */
export function identify(ctx: Context, project: Project, kind: Kind, sightings: Sighting[]): Identified[] {
  const rows = selectSkills(ctx.db, project.id, kind);
  const byKey = new Map(rows.map((row) => [keyOf(row.file), row]));
  const onDisk = new Set(sightings.filter((each) => each.onDisk).map((each) => keyOf(each.file)));
  const missing = new Set(rows.filter((row) => !onDisk.has(keyOf(row.file))));
  const ids = new Set(rows.map((row) => row.id));
  const movedFrom = new Set<string>();
  const changed: SkillRow[] = [];

  const identified = sightings.flatMap((sighting): Identified[] => {
    const key = keyOf(sighting.file);
    // Skills on disk come first, so by now it is known which of git's deleted ones only moved.
    if (!sighting.onDisk && movedFrom.has(key)) return [];
    const stat = sighting.onDisk ? statOf(path.join(project.root, sighting.file)) : undefined;
    const here = byKey.get(key);
    const read = stat ? readFacts(project, kind, sighting.file, stat, here) : undefined;
    const known = here ?? findMoved([...missing], sighting, read);
    if (known) missing.delete(known);
    const formerFiles = unique([
      ...(known ? [known.file, ...known.formerFiles] : []),
      ...sighting.formerFiles,
      ...(sighting.alias ? [sighting.alias] : []),
    ]).filter((file) => keyOf(file) !== key);
    for (const file of formerFiles) movedFrom.add(keyOf(file));
    const row = { ...(known ?? newRow(project, kind, sighting.file, ids)), ...read, file: sighting.file, formerFiles };
    if (JSON.stringify(row) !== JSON.stringify(known)) changed.push(row);
    return [{ row, via: sighting.via, stat }];
  });
  upsertSkills(ctx.db, changed);
  return [...identified, ...[...missing].map((row) => ({ row, via: [row.file], stat: undefined }))];
}

export function newRow(project: Project, kind: Kind, file: string, takenIds: Set<string>): SkillRow {
  // Derived from the path, so that two processes that find a skill at once agree on its id.
  let id = sha256(`${project.id}/${kind}/${keyOf(file)}`).slice(0, 10);
  while (takenIds.has(id)) id = sha256(id).slice(0, 10);
  takenIds.add(id);
  return { id, projectId: project.id, kind, file, formerFiles: [], inode: null, stamp: null, summary: null };
}

type Facts = Pick<SkillRow, 'inode' | 'stamp' | 'summary'>;

function readFacts(project: Project, kind: Kind, file: string, stat: Stats, known: SkillRow | undefined): Facts {
  const stamp = stampOf(stat);
  if (stamp && known?.stamp === stamp) return { inode: known.inode, stamp, summary: known.summary };
  const real = path.join(project.root, file);
  const moving = kind === 'file' ? stat : statOf(path.dirname(real));
  return { inode: moving ? inodeOf(moving) : null, stamp, summary: readSummary(real, file, stat, known?.summary) };
}

function readSummary(real: string, file: string, stat: Stats, known: SkillSummary | null | undefined): SkillSummary {
  const unread = { hash: '', name: null, description: null };
  if (stat.size > LIMITS.skillFileBytes)
    return {
      ...unread,
      findings: [notice('skill-file-too-large', { path: path.basename(real), limit: LIMITS.skillFileBytes / MB })],
    };
  try {
    const bytes = readFileSync(real);
    return known?.hash === sha256(bytes) ? known : summarise(bytes);
  } catch (error) {
    return { ...unread, findings: [notice('unreadable', { path: file, cause: causeOf(error) })] };
  }
}

/** By its alias, by git's renames, by having been here before, by the inode, or by the same text. */
function findMoved(missing: SkillRow[], sighting: Sighting, facts: Facts | undefined): SkillRow | undefined {
  const former = sighting.formerFiles.map(keyOf);
  const tests: ((row: SkillRow) => boolean)[] = [
    (row) => !!sighting.alias && row.formerFiles.includes(sighting.alias),
    (row) => former.includes(keyOf(row.file)),
    (row) => row.formerFiles.includes(sighting.file),
    (row) => !!facts?.inode && row.inode === facts.inode,
    (row) => !!facts?.summary?.hash && row.summary?.hash === facts.summary.hash,
  ];
  return tests.map((test) => only(missing.filter(test))).find(Boolean);
}
