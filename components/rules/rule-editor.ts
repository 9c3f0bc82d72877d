import dynamic from 'next/dynamic';
import { setUrlState } from '../hooks/use-url-state';

// The editor is part of the address: `?edit=GROUP`, or `?edit=new`.

export const NEW = 'new';

export function openEditor(group: string): void {
  setUrlState({ edit: group });
}

export function closeEditor(): void {
  setUrlState({ edit: null });
}

export const RuleEditor = dynamic(async () => (await import('./editor-dialog')).EditorDialog, { ssr: false });
