/** `removed` lines from `before` on are replaced by `added` lines from `after` on. Lines count from 0. */
export interface Block {
  before: number;
  removed: number;
  after: number;
  added: number;
}

export type LineEnds = 'LF' | 'CRLF' | 'mixed';

/** How a text is stored, apart from its lines. */
export interface TextForm {
  bom: boolean;
  /** Null for a text with no line end. */
  lineEnds: LineEnds | null;
  finalNewline: boolean;
  /** The first line with a byte that is not UTF-8. */
  lineNotUtf8: number | null;
}

export interface DiffSide {
  size: number;
  kind: 'file' | 'executable' | 'link';
  /** Null unless it is text. */
  form: TextForm | null;
}

/** The lines of a diff. Unchanged lines are sent once, in `before`. */
export interface DiffLines {
  before: string[];
  /** The added lines of all blocks, in order. */
  added: string[];
  blocks: Block[];
}

export interface FileDiff {
  name: string;
  before: DiffSide | null;
  after: DiffSide | null;
  /**
   * `same` is a change of mode alone; `large` is text past the limit for showing; `deferred` has not been read yet;
   * `unchanged` is shown only for what is said about its lines.
   */
  content: 'text' | 'binary' | 'same' | 'large' | 'deferred' | 'unchanged';
  added: number;
  removed: number;
  lines: DiffLines | null;
}
