import { unique } from '../collections';
import type { Context } from '../context';
import { ancestorsOf, relativeTo } from '../files/paths';
import { trackedFiles } from '../git/repo';
import { coveringPathspecs } from '../history/git-index';
import type { RulesRead } from '../history/ignore-rules';
import { type Live, liveWith } from '../history/live';
import type { Skill } from './skill';

/** Returns a reader of these skills as they are on disk. Each repository is asked once what it tracks. */
export async function liveReader(ctx: Context, skills: Skill[]): Promise<(skill: Skill) => Live> {
  const tracked = new Map<Skill, string[]>();
  for (const [repo, members] of Map.groupBy(skills, (skill) => (skill.alone ? undefined : skill.git?.repo))) {
    if (!repo) continue;
    const owners = Map.groupBy(members, (skill) => relativeTo(repo.root, skill.folder));
    for (const skill of members) tracked.set(skill, []);
    for (const file of await trackedFiles(ctx, repo, coveringPathspecs(unique(owners.keys()))))
      for (const folder of ancestorsOf(file))
        for (const skill of owners.get(folder) ?? []) tracked.get(skill)?.push(file);
  }
  const read: RulesRead = new Map();
  return (skill) => liveWith(ctx, skill, skill.git?.repo ?? null, tracked.get(skill) ?? [], read);
}
