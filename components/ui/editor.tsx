import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';

export interface Mark extends Pick<Diagnostic, 'severity' | 'message'> {
  line: number;
}

export interface EditorProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
  marks?: Mark[];
  /** What ends a line. With it, the text comes back exactly; without, every line end becomes a line feed. */
  lineBreak?: string;
  /** The line to put the caret on. Each new object does so again. */
  caret?: { line: number } | null;
}

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: 'var(--text-xs)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.25rem' },
  '.cm-content': { padding: '0.5rem 0', caretColor: 'var(--color-ink)' },
  '.cm-line': { padding: '0 0.75rem' },
  '.cm-gutters': { background: 'var(--color-subtle)', color: 'var(--color-muted)', borderColor: 'var(--color-line)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '2.5rem', paddingRight: '0.5rem' },
  '.cm-activeLine': { background: 'none' },
  '&.cm-focused .cm-activeLine': { background: 'color-mix(in srgb, var(--color-accent) 8%, transparent)' },
  '.cm-specialChar': { color: 'var(--color-bad)' },
  '.cm-tooltip': { background: 'var(--color-raised)', borderColor: 'var(--color-edge)', maxWidth: '28rem' },
});

/** A plain text editor. A `text` that did not come from typing replaces its content, as a step that can be undone. */
export default function Editor({ label, text, onChange, marks, caret, lineBreak }: EditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const typed = useRef(new Set<string>());
  const report = useEffectEvent((next: string) => {
    if (next === text) return;
    typed.current.add(next);
    onChange(next);
  });
  useEffect(() => {
    const extensions = [
      [lineNumbers(), history(), highlightActiveLine(), highlightSpecialChars(), EditorView.lineWrapping, THEME],
      lineBreak ? EditorState.lineSeparator.of(lineBreak) : [],
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && transactions.some((each) => !each.isUserEvent('set'))) report(state.sliceDoc());
      }),
    ];
    const created = new EditorView({ extensions, ...(parent.current && { parent: parent.current }) });
    view.current = created;
    return () => created.destroy();
  }, [label, lineBreak]);

  useEffect(() => {
    // React hands back what was typed a moment later, when more may have been.
    if (typed.current.delete(text) || !view.current) return;
    typed.current.clear();
    const { length } = view.current.state.doc;
    const annotations = Transaction.addToHistory.of(length > 0);
    view.current.dispatch({ changes: { from: 0, to: length, insert: text }, userEvent: 'set', annotations });
  }, [text]);

  useEffect(() => {
    const state = view.current?.state;
    if (!state || !marks) return;
    const diagnostics = marks.map(({ line, ...mark }) => {
      const { from, to } = state.doc.line(Math.min(line, state.doc.lines));
      return { ...mark, from, to };
    });
    view.current?.dispatch(setDiagnostics(state, diagnostics));
  }, [marks]);

  useEffect(() => {
    const doc = view.current?.state.doc;
    if (!caret || !doc) return;
    const anchor = doc.line(Math.min(caret.line, doc.lines)).to;
    view.current?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.current?.focus();
  }, [caret]);

  return <div ref={parent} className="h-full min-h-0 -outline-offset-2 outline-accent has-focus-visible:outline-1" />;
}
