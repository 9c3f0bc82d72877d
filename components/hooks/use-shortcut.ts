import { useEffect, useEffectEvent } from 'react';

/** Runs `action` on a bare key, unless the user is typing, or a dialog covers the element that it belongs to. */
export function useShortcut(key: string, owner: { current: Element | null }, action: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const typing =
      event.target instanceof Element &&
      event.target.closest('input:not([type=checkbox],[type=radio]), textarea, select, [contenteditable], [role=menu]');
    if (event.key !== key || event.metaKey || event.ctrlKey || event.altKey || typing) return;
    if (document.querySelector('[role=dialog]')?.contains(owner.current) === false) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
}
