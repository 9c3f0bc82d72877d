import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { unique } from '@/lib/collections';
import { LIMITS } from '@/lib/limits';
import type { RuleContent } from '@/lib/rule-stores/record';
import { CATEGORIES, NEW_RULE, PRIORITIES } from '@/lib/rules/terms';
import { openRequest, useChangeRequest } from '../change/request';
import { Button } from '../ui/button';
import { DIALOG_FOOTER, Dialog } from '../ui/dialog';
import { closeEditor } from './rule-editor';
import type { Place } from './use-place';

interface Props {
  place: Place;
  /** Without it, a new rule. */
  rule: (RuleContent & { group: string }) | undefined;
}

type Typed = Record<keyof RuleContent, string>;

/** It steps aside for the preview and keeps what was typed, so that cancelling there comes back here. */
export function EditorDialog({ place, rule }: Props): ReactNode {
  const t = useTranslations('rules.editor');
  const [start] = useState(rule ?? { ...NEW_RULE, text: '' });
  const [typed, setTyped] = useState<Typed>({
    text: start.text,
    category: start.category,
    priority: String(start.priority),
  });
  if (useChangeRequest()) return null;

  const content = { ...typed, text: typed.text.trim(), priority: Number(typed.priority) };
  // Only what was edited is sent, so that the rest is whatever the rule has by then.
  const edited = Object.fromEntries(
    Object.entries(content).filter(([field, value]) => value !== start[field as keyof Typed]),
  );
  return (
    <Dialog
      title={rule ? t('edit', { group: rule.group }) : t('add', { scope: place.scope })}
      size="narrow"
      onClose={closeEditor}
    >
      <Fields
        typed={typed}
        start={start}
        untouched={Object.keys(edited).length === 0}
        onChange={(change) => setTyped({ ...typed, ...change })}
        onSubmit={() =>
          openRequest(
            rule
              ? { kind: 'rule.edit', ...place, group: rule.group, ...edited }
              : { kind: 'rule.add', ...place, ...content },
          )
        }
      />
    </Dialog>
  );
}

interface FieldsProps {
  typed: Typed;
  start: RuleContent;
  untouched: boolean;
  onChange: (change: Partial<Typed>) => void;
  onSubmit: () => void;
}

function Fields({ typed, start, untouched, onChange, onSubmit }: FieldsProps): ReactNode {
  const t = useTranslations();
  const text = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    // After the dialog has noted who opened it, and has taken the focus itself.
    const timer = setTimeout(() => {
      text.current?.focus();
      text.current?.setSelectionRange(text.current.value.length, text.current.value.length);
    });
    return () => clearTimeout(timer);
  }, []);
  const length = [...typed.text.trim()].length;
  const tooLong = length > LIMITS.ruleLength && typed.text !== start.text;
  const ready = length > 0 && !tooLong && !untouched;
  return (
    <form
      className="flex min-h-0 flex-col"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) onSubmit();
      }}
    >
      <div className="grid grid-cols-2 gap-x-4 gap-y-3 overflow-y-auto p-4 sm:px-5">
        <div className="col-span-2">
          <label className="font-medium">
            {t('common.rule.column.rule')}
            <textarea
              ref={text}
              rows={4}
              className="field mt-1 block h-auto resize-y py-2 font-normal"
              placeholder={t('rules.editor.placeholder')}
              aria-invalid={tooLong}
              value={typed.text}
              onChange={({ target }) => onChange({ text: target.value })}
              onKeyDown={({ key, metaKey, ctrlKey, currentTarget }) =>
                key === 'Enter' && (metaKey || ctrlKey) && currentTarget.form?.requestSubmit()
              }
            />
          </label>
          <p className={`mt-1 text-right text-xs tabular-nums ${tooLong ? 'font-medium text-bad' : 'text-muted'}`}>
            {t('rules.editor.length', { length, limit: LIMITS.ruleLength })}
          </p>
        </div>
        <label className="font-medium">
          {t('common.rule.column.category')}
          <select
            className="field mt-1 block px-1.5 font-normal"
            value={typed.category}
            onChange={({ target }) => onChange({ category: target.value })}
          >
            {unique([...CATEGORIES, start.category]).map((category) => (
              <option key={category}>{category}</option>
            ))}
          </select>
        </label>
        <div>
          <label className="font-medium">
            {t('common.rule.column.priority')}
            <input
              type="number"
              required
              {...PRIORITIES}
              className="field mt-1 block font-normal"
              value={typed.priority}
              onChange={({ target }) => onChange({ priority: target.value })}
            />
          </label>
          <p className="mt-1 text-muted text-xs">{t('rules.editor.priorityText')}</p>
        </div>
      </div>
      <div className={DIALOG_FOOTER}>
        <Button onClick={closeEditor}>{t('web.cancel')}</Button>
        <Button type="submit" variant="primary" disabled={!ready}>
          {t('rules.editor.preview')}
        </Button>
      </div>
    </form>
  );
}
