import { linkNotice } from '@/lib/skills/links';
import { listSkills } from '@/lib/skills/list';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { formatTime, isoTime, print, printJson, warn } from '../output';
import { tableLines } from '../table';

export async function list(flags: Flags, options: { deleted?: true }): Promise<void> {
  const { ctx, project, projects } = await invoke(flags);
  const lists = await Promise.all(
    projects.map(async (each) => ({ personal: each.personal, ...(await listSkills(ctx, each, 'file')) })),
  );
  const files = lists
    .flatMap(({ skills, personal }) => skills.map((file) => ({ ...file, personal })))
    .filter((file) => options.deleted || !file.deleted)
    .sort((a, b) => b.changedAt - a.changedAt);
  const problems = lists.flatMap((each) => [
    ...each.problems,
    ...each.links.filter((link) => !link.personal).map(linkNotice),
  ]);
  if (flags.json) {
    return printJson({
      files: files.map(({ id, name, path, links, agents, deleted, personal, changedAt, author }) => ({
        id,
        name,
        path,
        links,
        agents,
        deleted,
        personal,
        changedAt: isoTime(changedAt),
        author,
      })),
      problems: problems.map((problem) => explain(t, problem)),
    });
  }
  const rows = files.map(({ name, personal, deleted, links, changedAt, agents }) => [
    [
      personal ? `~/${name}` : name,
      ...links.map((link) => `← ${link}`),
      ...(deleted ? [`(${t('common.deleted')})`] : []),
    ].join(' '),
    formatTime(changedAt),
    agents.join(', ') || null,
  ]);
  const header = (['path', 'changed', 'agents'] as const).map((column) => t(`common.column.${column}`));
  print(rows.length > 0 ? await tableLines(header, rows) : [t('cli.capture.noFiles', { path: project.root })]);
  warn(problems);
}
