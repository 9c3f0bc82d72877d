import * as z from 'zod/mini';

// Everything that a user can choose is a field of a request, so a dialog changes a field and previews again.

const text = z.string();
const flag = z.optional(z.boolean());
const paths = z.optional(z.array(text));

/** For a conflicted file: keep it as it is, take the other side's (for a revert, the earlier text), or give the text. */
const resolution = z.union([z.enum(['current', 'incoming']), z.object({ text })]);
export const resolutions = z.optional(z.record(text, resolution));

const create = z.object({
  kind: z.literal('checkpoint.create'),
  /** With neither `phase` nor `build`, the checkpoint is a manual one. */
  phase: z.optional(z.number()),
  /** True, or the build's version. */
  build: z.optional(z.union([z.boolean(), text])),
  /** Tags this commit as it is, in place of the present work. */
  at: z.optional(text),
  /** New files to commit though they would be left out, and new files to leave out. */
  include: paths,
  exclude: paths,
  skipHooks: flag,
  /** Lets the push replace the remote's earlier tag of this name. */
  replaceRemoteTag: flag,
});

const rollback = z.object({
  kind: z.literal('checkpoint.rollback'),
  /** A phase number, a tag or any git revision. */
  target: text,
  hard: flag,
  saveWork: flag,
  allowUnpushed: flag,
  /** For the note in `learnings.md`, one to a line. */
  insights: z.optional(text),
});

const revert = z.object({
  kind: z.literal('checkpoint.revert'),
  /** A commit, or a task such as `3.2`. */
  target: text,
  saveWork: flag,
  resolutions,
});

const restore = z.object({ kind: z.literal('checkpoint.restore'), backup: text, saveWork: flag });

/** Brings back chosen commits of a backup. */
const pick = z.object({
  kind: z.literal('checkpoint.pick'),
  backup: text,
  commits: z.array(text),
  saveWork: flag,
  resolutions,
});

/** Starts a branch at the present commit, and switches to it. */
const branch = z.object({ kind: z.literal('checkpoint.branch'), name: z.optional(text) });

/** Saves uncommitted changes and restores the files to the last commit. With no `paths`, all of them. */
const save = z.object({ kind: z.literal('work.save'), paths });

/** Puts back the work that an operation saved. */
const giveBack = z.object({ kind: z.literal('work.return'), operation: text, saveWork: flag, resolutions });

/** Makes the files, or those of them that are named, what they were in a saved work tree. */
const restoreWork = z.object({ kind: z.literal('work.restore'), workTree: z.number(), paths });

export const checkpointRequest = z.discriminatedUnion('kind', [
  create,
  rollback,
  revert,
  restore,
  pick,
  branch,
  save,
  giveBack,
  restoreWork,
]);

export type CheckpointRequest = z.infer<typeof checkpointRequest>;
export type RequestOf<K extends CheckpointRequest['kind']> = Extract<CheckpointRequest, { kind: K }>;
export type Resolution = z.infer<typeof resolution>;
export type Resolutions = z.infer<typeof resolutions>;
