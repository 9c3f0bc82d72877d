import { ShieldAlert, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { SkillItem } from '@/lib/skills/list';
import type { SkillScore, Survey } from '@/lib/skills/review/surveys';
import type { Kind } from '@/lib/skills/skill';
import { routes } from '@/runtime/routes';
import { useExplain } from '../hooks/use-explain';
import { useProjectId } from '../hooks/use-url-state';
import { Badge } from '../ui/badge';
import { useGrowing } from '../ui/growing';
import { Time } from '../ui/time';
import { Verdict } from '../ui/verdict';

type Scores = Survey<SkillScore> | undefined;

const MOST_AGENTS_NAMED = 2;

export function SkillTable({ kind, skills, survey }: { kind: Kind; skills: SkillItem[]; survey: Scores }): ReactNode {
  const t = useTranslations('common.column');
  const { shown, more } = useGrowing(skills);
  const withAgents = skills.some(({ agents }) => agents.length > 0);

  return (
    <>
      <table className="data-table table-fixed">
        <thead className="bg-subtle">
          <tr>
            <th>{t(kind)}</th>
            {withAgents && <th className="w-48 max-lg:hidden">{t('agents')}</th>}
            {kind === 'skill' && <th className="w-30 sm:w-42">{t('checks')}</th>}
            <th className="w-36 text-right max-sm:hidden">{t('changed')}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((skill) => (
            <SkillRow key={skill.id} skill={skill} survey={survey} withAgents={withAgents} />
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

function SkillRow({ skill, survey, withAgents }: { skill: SkillItem; survey: Scores; withAgents: boolean }): ReactNode {
  const t = useTranslations('web.skills');
  const explain = useExplain();
  const project = useProjectId();
  const { agents, findings } = skill;
  return (
    <tr className="relative hover:bg-subtle has-focus-visible:bg-subtle">
      <td>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          <Link
            href={routes[skill.kind](project, skill.id)}
            prefetch={false}
            className="wrap-anywhere max-w-full shrink-0 rounded-xs font-medium after:absolute after:inset-0"
          >
            {skill.name}
          </Link>
          {survey?.results[skill.id]?.passesGate === false && (
            <Badge tone="bad" icon={ShieldAlert}>
              {t('failsGate')}
            </Badge>
          )}
          {findings.length > 0 && (
            <span className="relative flex">
              <Badge
                tone="warn"
                icon={TriangleAlert}
                title={findings.map((finding) => explain(finding).message).join('\n')}
              >
                {t('findings', { count: findings.length })}
              </Badge>
            </span>
          )}
          {skill.plugin && <Badge title={t('pluginText')}>{skill.plugin}</Badge>}
          <span className="grow basis-full truncate font-mono text-[11px] text-muted empty:hidden sm:basis-24">
            {skill.kind === 'file' ? skill.links.map((link) => `← ${link}`).join(' ') : !skill.plugin && skill.path}
          </span>
        </div>
        {skill.description && <p className="mt-0.5 truncate text-muted">{skill.description}</p>}
      </td>
      {withAgents && (
        <td className="text-muted max-lg:hidden">
          <span title={agents.join(', ')} className="relative flex w-fit items-center gap-1.5">
            <span className="truncate">{agents.slice(0, MOST_AGENTS_NAMED).join(', ') || '—'}</span>
            {agents.length > MOST_AGENTS_NAMED && <Badge>+{agents.length - MOST_AGENTS_NAMED}</Badge>}
          </span>
        </td>
      )}
      {skill.kind === 'skill' && (
        <td>
          <ScoreCell skill={skill} survey={survey} />
        </td>
      )}
      <td className="text-right text-muted max-sm:hidden">
        <span className="relative">
          <Time value={skill.changedAt} />
        </span>
        {skill.author && <p className="mt-0.5 truncate text-xs">{skill.author}</p>}
      </td>
    </tr>
  );
}

/** The built-in checks, which every skill has. A manifest's score is another evaluator's, and is named as such. */
function ScoreCell({ skill, survey }: { skill: SkillItem; survey: Scores }): ReactNode {
  const t = useTranslations('web.skills');
  const explain = useExplain();
  const [checked, problem] = [survey?.results[skill.id], survey?.problems[skill.id]];
  const waiting = !checked && !problem && !skill.deleted;
  return (
    <>
      <span title={problem && explain(problem).message} className="flex min-h-5 items-baseline gap-2">
        {waiting && <span className="h-3 w-6 rounded bg-hover motion-safe:animate-pulse" />}
        {!waiting && <span className="min-w-7 font-semibold tabular-nums">{checked?.overall ?? '—'}</span>}
        <Verdict verdict={checked?.verdict} />
      </span>
      {skill.score !== null && (
        <p className="mt-0.5 truncate text-muted text-xs max-sm:hidden">{t('stored', { score: skill.score })}</p>
      )}
    </>
  );
}
