'use client';

import { Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { storeParams } from '@/lib/rules/terms';
import { routes } from '@/runtime/routes';
import { openRequest } from '../change/request';
import { useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeList } from '../ui/callout';
import { Failure } from '../ui/failure';
import { Page } from '../ui/page';
import { Trail } from '../ui/trail';
import { openEditor, RuleEditor } from './rule-editor';
import { useAskedStore } from './use-place';
import { VersionDiff } from './version-diff';
import { VersionsCard } from './versions-card';

export function RuleScreen(): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const place = { scope: useUrlValue('scope'), store: useAskedStore() };
  const asked = useUrlValue('rule');
  const editing = useUrlValue('edit');
  const { value, error, retry } = useView('rule', { ...place, rule: asked });
  const trail = <Trail href={routes.rules(project, place)}>{t('rules.history.back', { scope: place.scope })}</Trail>;
  const face = value?.versions.find((version) => version.active) ?? value?.versions[0];
  if (!value || !face)
    return (
      <Page title={asked || t('web.nav.rules')} trail={trail}>
        {error && <Failure notice={error} onRetry={retry} />}
      </Page>
    );

  const { id: group, versions, problems, store } = value;
  const title = <span className="line-clamp-2">{face.text}</span>;
  const actions = face.active ? (
    <>
      <Button need="operator" icon={Trash2} onClick={() => openRequest({ kind: 'rule.remove', ...place, group })}>
        {t('rules.remove')}
      </Button>
      <Button need="operator" variant="primary" icon={Pencil} onClick={() => openEditor(group)}>
        {t('rules.edit')}
      </Button>
    </>
  ) : (
    <Button
      need="operator"
      variant="primary"
      onClick={() => openRequest({ kind: 'rule.rollback', ...place, group, version: face.label })}
    >
      {t('rules.revive')}
    </Button>
  );
  const where = t('rules.history.where', { scope: value.scope, store: t('common.rule.store', storeParams(store)) });
  const text = (
    <p className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
      <Badge tone={face.active ? 'good' : 'neutral'}>{t(face.active ? 'rules.active' : 'rules.removed')}</Badge>
      <span className="font-mono text-xs">{group}</span>
      {where}
    </p>
  );
  return (
    <Page title={title} trail={trail} text={text} actions={actions}>
      <NoticeList tone="warn" notices={problems} />
      {versions.length > 1 && <VersionDiff place={place} history={value} />}
      <VersionsCard place={place} history={value} />
      {editing === group && <RuleEditor place={place} rule={{ ...face, group }} />}
    </Page>
  );
}
