import { useEffectEvent, useLayoutEffect, useRef } from 'react';

const SEQUENCE_MS = 1500;

/** For a shortcut that belongs to the whole page. */
export const PAGE = { current: null };

/**
 * Runs `action` on a bare key, or on two in a row such as `g s`, unless the user is typing, or a dialog covers the
 * element that it belongs to.
 */
export function useShortcut(keys: string, owner: { current: Element | null }, action: () => void): void {
  const last = useRef({ key: '', time: 0 });
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const typing =
      event.target instanceof Element &&
      event.target.closest('input:not([type=checkbox],[type=radio]), textarea, select, [contenteditable], [role=menu]');
    if (event.metaKey || event.ctrlKey || event.altKey || typing) return;
    const before = event.timeStamp - last.current.time < SEQUENCE_MS ? last.current.key : '';
    last.current = { key: event.key, time: event.timeStamp };
    if (keys !== event.key && keys !== `${before} ${event.key}`) return;
    if (document.querySelector('[role=dialog]')?.contains(owner.current) === false) return;
    event.preventDefault();
    action();
  });
  useLayoutEffect(() => {
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
}
