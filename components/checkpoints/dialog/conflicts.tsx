import { CircleCheck, CircleDashed } from 'lucide-react';
import dynamic from 'next/dynamic';
import { type ReactNode, useMemo, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Conflict } from '@/lib/checkpoints/details';
import { markersIn } from '@/lib/checkpoints/markers';
import type { Resolution, Resolutions } from '@/lib/checkpoints/requests';
import { Card } from '../../ui/page';
import { Segmented } from '../../ui/segmented';

const Editor = dynamic(() => import('../../ui/editor'), { ssr: false });

/** Whose the other side of a conflict is. */
const OTHERS = {
  'checkpoint.revert': 'earlier',
  undo: 'earlier',
  'checkpoint.pick': 'backup',
  'work.return': 'saved',
} as const;

interface Props {
  conflicts: Conflict[];
  other: keyof typeof OTHERS;
  resolutions: Resolutions;
  onChange: (resolutions: Resolutions, how?: 'typing') => void;
}

export function Conflicts({ conflicts, other, resolutions = {}, onChange }: Props): ReactNode {
  const t = useTranslations('web.repository.conflict');
  const given = new Map(Object.entries(resolutions));
  return (
    <Card title={t('title', { count: conflicts.length })}>
      <ul className="divide-y">
        {conflicts.map((conflict) => (
          <ConflictItem
            key={conflict.path}
            conflict={conflict}
            other={OTHERS[other]}
            resolution={given.get(conflict.path)}
            onChange={(resolution, how) => onChange({ ...resolutions, [conflict.path]: resolution }, how)}
          />
        ))}
      </ul>
    </Card>
  );
}

interface ItemProps {
  conflict: Conflict;
  other: (typeof OTHERS)[keyof typeof OTHERS];
  resolution: Resolution | undefined;
  onChange: (resolution: Resolution, how?: 'typing') => void;
}

function ConflictItem({ conflict, other, resolution, onChange }: ItemProps): ReactNode {
  const t = useTranslations('web.repository.conflict');
  const { path, merged, hasCurrent, hasIncoming, choice } = conflict;
  // Trying another choice does not lose what was typed.
  const [text, setText] = useState(merged ?? '');
  const [caret] = useState(() => markersIn(merged ?? '')[0] ?? null);
  const hint = t('markers');
  const marks = useMemo(
    () => (choice ? [] : markersIn(text).map(({ line }) => ({ line, severity: 'warning' as const, message: hint }))),
    [choice, text, hint],
  );
  const editing = typeof resolution === 'object';
  const Icon = choice ? CircleCheck : CircleDashed;
  const options = [
    { value: 'current' as const, label: t(hasCurrent ? 'current' : 'stayRemoved') },
    { value: 'incoming' as const, label: t(hasIncoming ? other : 'remove') },
    ...(merged === null ? [] : [{ value: 'edited' as const, label: t('edit') }]),
  ];
  return (
    <li>
      <div className="flex flex-wrap items-center gap-2 px-3 py-2">
        <Icon
          role="img"
          aria-label={t(choice ? 'settled' : 'open')}
          className={`size-4 shrink-0 ${choice ? 'text-good' : 'text-muted'}`}
        />
        <span className="wrap-anywhere min-w-0 flex-1 basis-48 font-mono text-xs">{path}</span>
        <Segmented
          label={t('choice', { path })}
          value={editing ? 'edited' : resolution}
          options={options}
          onChange={(next) => onChange(next === 'edited' ? { text } : next)}
        />
      </div>
      {editing && (
        <>
          <div className="h-72 border-t">
            <Editor
              label={t('editor', { path })}
              text={text}
              caret={caret}
              marks={marks}
              lineBreak={/(?<!\r)\n/.test(merged ?? '') ? '\n' : '\r\n'}
              onChange={(next) => {
                setText(next);
                onChange({ text: next }, 'typing');
              }}
            />
          </div>
          {!choice && <p className="border-t bg-subtle px-3 py-2 text-muted text-xs">{hint}</p>}
        </>
      )}
    </li>
  );
}
