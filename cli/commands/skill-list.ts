import { type Notice, notice } from '@/lib/errors';
import { worstFirst } from '@/lib/scoring/order';
import { linkNotice } from '@/lib/skills/links';
import { listSkills } from '@/lib/skills/list';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { formatTime, isoTime, print, printJson, warn } from '../output';
import { tableLines } from '../table';

export async function list(flags: Flags, options: { deleted?: true; worstFirst?: true }): Promise<void> {
  const { ctx, project, projects } = await invoke(flags);
  const lists = await Promise.all(projects.map(async (each) => ({ project: each, ...(await listSkills(ctx, each)) })));
  const all = lists
    .flatMap((each) => each.skills.map((skill) => ({ ...skill, personal: each.project.personal })))
    .sort((a, b) => b.changedAt - a.changedAt);
  const checks = options.worstFirst && (await (await import('./skill-eval')).scoreAll(ctx, projects));
  const listed = all.filter((skill) => options.deleted || !skill.deleted);
  const skills = checks ? worstFirst(listed, checks) : listed;
  const problems = lists.flatMap((each): Notice[] => [
    ...each.problems,
    ...each.links.filter((link) => !link.personal).map(linkNotice),
  ]);

  if (flags.json) {
    return printJson({
      skills: skills.map((skill) => ({
        ...skill,
        ...(checks && { checks: checks[skill.id] ?? null }),
        changedAt: isoTime(skill.changedAt),
        findings: skill.findings.map((finding) => explain(t, finding)),
      })),
      problems: problems.map((problem) => explain(t, problem)),
    });
  }
  const header = (['skill', 'version', checks ? 'checks' : 'stored', 'changed', 'path', 'agents'] as const).map(
    (column) => t(`common.column.${column}`),
  );
  const checked = (id: string): string | null => (checks?.[id] ? `${checks[id].overall} ${checks[id].verdict}` : null);
  const rows = skills.map((skill) => [
    skill.deleted ? `${skill.name} (${t('common.deleted')})` : skill.name,
    skill.version,
    checks ? checked(skill.id) : skill.score,
    formatTime(skill.changedAt),
    skill.personal ? `~/${skill.path}` : skill.path || '.',
    skill.agents.join(', ') || null,
  ]);
  print(rows.length > 0 ? await tableLines(header, rows) : [t('cli.noSkills', { path: project.root })]);
  if (all.length > skills.length) print('', t('cli.hiddenDeleted', { count: all.length - skills.length }));
  const findings = skills.flatMap((skill) =>
    skill.findings.map((finding) =>
      notice('skill-finding', { name: skill.name, finding: explain(t, finding).message }),
    ),
  );
  warn([...findings, ...problems]);
}
