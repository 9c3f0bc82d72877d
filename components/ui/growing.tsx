import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button';

const BATCH = 30;

/** The start of a long list, and the element that adds to it as the reader nears its end. */
export function useGrowing<T>(items: T[]): { shown: T[]; more: ReactNode } {
  const [limit, setLimit] = useState(BATCH);
  const more = items.length > limit && (
    <More key={limit} left={items.length - limit} onReach={() => setLimit(limit + BATCH)} />
  );
  return { shown: items.slice(0, limit), more };
}

function More({ left, onReach }: { left: number; onReach: () => void }): ReactNode {
  const t = useTranslations('web');
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && onReach(), { rootMargin: '600px' });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [onReach]);
  return (
    <div ref={element} className="border-t p-2 text-center">
      <Button variant="quiet" size="small" onClick={onReach}>
        {t('showMore', { count: left })}
      </Button>
    </div>
  );
}
