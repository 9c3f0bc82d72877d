import { openChain } from '@/db/queries/audit-chains';
import { type AuditEvent, shareable } from '../audit/entry';
import { foreignEvent, storeReading } from '../audit/foreign';
import { unique } from '../collections';
import type { Context } from '../context';
import { sha256 } from '../files/hash';
import { isUnder, parentOf } from '../files/paths';
import type { Commit } from '../git/log';
import type { Catalog, Skill } from '../skills/skill';

export function subjectOfSkill({ id, name, path }: Skill): AuditEvent['subject'] {
  return shareable({ kind: 'skill', id, name, path });
}

/** The commits that changed a skill, oldest first, from the index that its timeline is built on. */
function commitsOf({ git, shared }: Skill): Commit[] {
  if (!git?.lineage) return [];
  const { index, lineage } = git;
  const changes = index.changes.filter(({ commit, path }) => {
    const file = lineage.spans.findLast((span) => span.from <= commit)?.file;
    return file !== undefined && (shared ? path === file : isUnder(parentOf(file), path));
  });
  return [...Map.groupBy(changes, ({ commit }) => commit).keys()].flatMap((at) => index.commits[at] ?? []);
}

export function gatherCommits(ctx: Context, { project, skills }: Catalog): void {
  const chain = openChain(ctx.db, project.id, 'git');
  const stamp = sha256(
    JSON.stringify([unique(skills.map(({ git }) => git?.repo.head)), skills.map(({ file }) => file)]),
  );
  if (chain.stamp === stamp) return;
  const version = (commit: Commit | undefined): string | null => (commit ? `git:${commit.id.slice(0, 7)}` : null);
  const found = skills.flatMap((skill) =>
    commitsOf(skill).map((commit, at, all) => ({
      seq: at + 1,
      mark: null,
      event: foreignEvent(commit.time, {
        action: 'git.commit',
        actor: { name: commit.author, email: null, source: 'git' },
        subject: subjectOfSkill(skill),
        from: version(all[at - 1]),
        to: version(commit),
        reason: commit.subject,
        operation: sha256(`${commit.id} ${skill.file}`).slice(0, 32),
      }),
    })),
  );
  storeReading(ctx, chain, { stamp, count: found.length, found });
}
