import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Action } from '../hooks/use-action';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';

export function FolderForm({
  label,
  submit,
  action,
}: {
  label: string;
  submit: string;
  action: Action<string, string>;
}): ReactNode {
  const t = useTranslations('web.settings');
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        // File managers copy a path with quotes around it.
        action.run(
          String(new FormData(event.currentTarget).get('folder'))
            .trim()
            .replace(/^(["'])(.*)\1$/, '$2'),
        );
      }}
    >
      <div className="flex items-end gap-2">
        <label className="min-w-0 flex-1 font-medium">
          {label}
          <input
            name="folder"
            required
            autoComplete="off"
            spellCheck={false}
            placeholder={t('folderPlaceholder')}
            className="field mt-1.5 font-mono font-normal text-xs"
          />
        </label>
        <Button type="submit" variant="primary" pending={action.pending}>
          {submit}
        </Button>
      </div>
      {action.error && <NoticeCallout tone="bad" notice={action.error} />}
    </form>
  );
}
