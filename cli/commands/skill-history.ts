import { BackstepError, type Notice, notice } from '@/lib/errors';
import { historyByName } from '@/lib/skills/find';
import type { Kind } from '@/lib/skills/skill';
import { type Timeline, timelineOf } from '@/lib/skills/timeline';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import { noteLabel, triggerLabel, versionLabel, wordingOf } from '@/messages/labels';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { formatTime, isoTime, print, printJson, warn } from '../output';
import { tableLines } from '../table';

const SCORE_COLUMNS = ['score', 'verdict', 'dimension'];

function problemsIn({ skill, problems, disputed }: Timeline): Notice[] {
  return [...skill.findings, ...problems, ...disputed.map((path) => notice('manifest-disputed', { path }))];
}

export async function printTimeline(timeline: Timeline): Promise<void> {
  const { skill, versions, events, modifiedAt } = timeline;
  const columns = ['row', 'version', 'score', 'verdict', 'trigger', 'dimension', 'date', 'author', 'note'] as const;
  const rows = versions.map((version) => [
    version.row,
    version.aliases[0] ? `${version.id} (${version.aliases[0]})` : version.id,
    version.score,
    version.verdict,
    triggerLabel(t, version),
    version.dimensions.join(', ') || null,
    formatTime(version.time),
    version.author,
    noteLabel(t, version)?.replace(/^(.{59}).{2,}$/su, '$1…') ?? null,
  ]);
  const fitting = <T>(cells: T[]): T[] =>
    cells.filter((_, at) => skill.kind === 'skill' || !SCORE_COLUMNS.includes(columns[at] ?? ''));
  const [header = '', ...lines] = await tableLines(
    fitting(columns.map((column) => t(`common.column.${column}`))),
    rows.map(fitting),
  );
  const eventsAfter = (row: number): string[] =>
    events
      .filter((event) => event.afterRow === row)
      .map(({ action, from, to, time, actor, reason }) => {
        const what = t(`common.event.${wordingOf(action, from)}`, {
          from: versionLabel(t, from),
          to: versionLabel(t, to),
        });
        return `   ↳ ${[what, formatTime(time), actor, reason].filter(Boolean).join(' · ')}`;
      });
  print(
    t('cli.historyTitle', { name: skill.name }),
    header,
    ...eventsAfter(0),
    lines.flatMap((line, at) => [
      [line, versions[at]?.good && `★ ${t('common.knownGood')}`, versions[at]?.current && `← ${t('common.current')}`]
        .filter(Boolean)
        .join('  '),
      ...eventsAfter(at + 1),
    ]),
    ...(modifiedAt === null ? [] : [t('cli.modified')]),
  );
  warn([...versions.flatMap((version) => version.problem ?? version.warning ?? []), ...problemsIn(timeline)]);
}

export function timelineJson(timeline: Timeline): Record<string, unknown> & Record<'versions' | 'events', object[]> {
  const { skill, versions, events, modifiedAt } = timeline;
  return {
    [skill.kind]: {
      id: skill.id,
      name: skill.name,
      path: skill.path,
      description: skill.description,
      deleted: skill.deleted,
    },
    modified: modifiedAt !== null,
    versions: versions.map(({ time, problem, warning, ...version }) => ({
      ...version,
      time: isoTime(time),
      problem: problem && explain(t, problem),
      warning: warning && explain(t, warning),
    })),
    events: events.map((event) => ({ ...event, time: isoTime(event.time) })),
    problems: problemsIn(timeline).map((problem) => explain(t, problem)),
  };
}

export async function history(flags: Flags, name: string, kind: Kind = 'skill'): Promise<void> {
  const { ctx, project, cwd } = await invoke(flags);
  const timeline = timelineOf(await historyByName(ctx, project, name, cwd, kind));
  const { versions, empty } = timeline;
  if (empty && versions.length === 0) {
    if (!flags.json) warn(problemsIn(timeline));
    const cause = (flags.json && timeline.problems[0]) || empty;
    throw new BackstepError(cause.code, cause.params);
  }
  if (!flags.json) return printTimeline(timeline);
  printJson(timelineJson(timeline));
}
