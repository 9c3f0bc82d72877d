import { type ComponentProps, type ReactNode, useId } from 'react';
import { useTranslations } from 'use-intl';
import type { Action } from '../hooks/use-action';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';

/** A page for someone who is not in a project yet. */
export function Doorway({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('common');
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-6 px-4 pt-8 pb-24">
      <p className="flex items-center gap-2 font-semibold text-[15px] tracking-tight">
        <span className="size-6 bg-[url(/icon.svg)] bg-contain" />
        {t('product')}
      </p>
      <div className="w-full max-w-sm rounded-xl border bg-surface shadow-control">{children}</div>
    </main>
  );
}

interface Props {
  title: string;
  text: string;
  submit: string;
  action: Action<object, unknown>;
  children: ReactNode;
}

export function AccountForm({ title, text, submit, action, children }: Props): ReactNode {
  return (
    // A password manager can send a form without its button, and a GET would put the password in the address.
    <form
      method="post"
      className="flex flex-col gap-4 p-6"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(Object.fromEntries(new FormData(event.currentTarget)));
      }}
    >
      <div>
        <h1 className="wrap-anywhere font-semibold text-xl leading-8 tracking-tight">{title}</h1>
        <p className="text-muted">{text}</p>
      </div>
      {children}
      {action.error && <NoticeCallout tone="bad" notice={action.error} />}
      <Button type="submit" variant="primary" pending={action.pending || (action.result && !action.error)}>
        {submit}
      </Button>
    </form>
  );
}

export function Field({
  label,
  text,
  ...input
}: { label: string; text?: string } & ComponentProps<'input'>): ReactNode {
  const id = useId();
  return (
    <div>
      <label className="font-medium">
        {label}
        <input
          required
          aria-describedby={text && id}
          className="field mt-1.5 font-normal read-only:bg-subtle read-only:text-muted"
          {...input}
        />
      </label>
      {text && (
        <p id={id} className="mt-1.5 text-muted text-xs">
          {text}
        </p>
      )}
    </div>
  );
}
