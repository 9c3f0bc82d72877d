import type { ReactNode } from 'react';

interface Props {
  title: ReactNode;
  /** Above the title: the way back. */
  trail?: ReactNode;
  text?: ReactNode;
  actions?: ReactNode;
  /** Under the title and the actions: a text too long to share their row. */
  about?: ReactNode;
  children: ReactNode;
}

export function Page({ title, trail, text, actions, about, children }: Props): ReactNode {
  return (
    <div className="mx-auto flex max-w-6xl flex-col gap-4 px-4 py-6 md:px-8 md:py-8">
      <header className="mb-1">
        {trail}
        <div className="flex flex-wrap items-start justify-between gap-x-8 gap-y-3">
          <div className={about ? 'min-w-0 grow' : 'min-w-0 flex-1 basis-80'}>
            <h1 className="wrap-anywhere flex flex-wrap items-center gap-2 font-semibold text-xl leading-8 tracking-tight">
              {title}
            </h1>
            {text && <div className="wrap-anywhere mt-0.5 max-w-3xl text-muted">{text}</div>}
          </div>
          {actions && (
            <div className="flex max-w-full flex-wrap items-center gap-2 max-[70rem]:order-last">{actions}</div>
          )}
          {about && <div className="wrap-anywhere -mt-1 basis-full text-muted *:max-w-3xl">{about}</div>}
        </div>
      </header>
      {children}
    </div>
  );
}

interface CardProps {
  title?: string;
  /** Beside the title. */
  tools?: ReactNode;
  children: ReactNode;
}

export function Card({ title, tools, children }: CardProps): ReactNode {
  return (
    <section className="overflow-clip rounded-lg border">
      {title && (
        <div className="flex min-h-12 flex-wrap items-center justify-between gap-2 border-b bg-subtle px-3 py-2">
          <h2 className="font-semibold">{title}</h2>
          {tools}
        </div>
      )}
      {children}
    </section>
  );
}
