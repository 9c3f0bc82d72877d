import path from 'node:path';
import type { Context } from '../../context';
import { errnoOf, type Notice, notice } from '../../errors';
import { hasMoreLines } from '../../files/line-ends';
import { joinPath } from '../../files/paths';
import { listFolder, readRegularFile, statOf } from '../../files/read';
import { isText } from '../../files/text';
import { checkOut, readAttributes } from '../../git/checkout';
import { filesAt, type GitFile } from '../../git/log';
import type { Repo } from '../../git/repo';
import { LIMITS, MB } from '../../limits';

export const FOLDER = '.autopilot';
export const STATE = `${FOLDER}/STATE.md`;
export const TRANSPONDER = `${FOLDER}/TRANSPONDER.md`;
export const LEARNINGS = `${FOLDER}/learnings.md`;
export const TOKEN_USAGE = `${FOLDER}/token-usage.md`;
export const PROGRESS = `${FOLDER}/progress.md`;
/** Earlier names of the position file, which the loop script still reads. */
export const OLD_POSITIONS = [`${FOLDER}/checkpoint.md`, `${FOLDER}/waypoint.md`];
/** Cockpit resumes from these first, so one left behind would resume abandoned work. */
export const RESUME_NOTES = [`${FOLDER}/holding-pattern.md`, `${FOLDER}/continue-here.md`];

const NAMED = [STATE, TRANSPONDER, LEARNINGS, TOKEN_USAGE, PROGRESS, ...OLD_POSITIONS, ...RESUME_NOTES];

/** What was learnt and spent stays true, whatever becomes of the code. */
export function isPreserved(file: string): boolean {
  return (
    [LEARNINGS, TOKEN_USAGE, PROGRESS, `${FOLDER}/loop.pid`].includes(file) || file.startsWith(`${FOLDER}/archive/`)
  );
}

export function phaseOfFile(file: string): number | null {
  const [, flat, nested] =
    /^\.autopilot\/(?:(?:phases\/)?phase-(\d+)(?!\d)[^/]*\.md$|phases\/(\d+)(?!\d)[^/]*\/)/i.exec(file) ?? [];
  return (flat ?? nested) ? Number(flat ?? nested) : null;
}

/** The texts of the state files, by path. */
export type Texts = Map<string, string>;

function isStateFile(file: string): boolean {
  return /^\.autopilot\/[^/]+\.md$/.test(file) || phaseOfFile(file) !== null;
}

export function hasAutopilot(root: string): boolean {
  return statOf(path.join(root, FOLDER))?.isDirectory() ?? false;
}

/** Links are never followed. A file that cannot be read as text is named, and is then neither used nor changed. */
export function readTexts(root: string): { texts: Texts; problems: Notice[] } {
  const texts: Texts = new Map();
  const problems: Notice[] = [];
  const names: string[] = [];
  const folders = hasAutopilot(root) ? [FOLDER] : [];
  for (const folder of folders) {
    for (const entry of listFolder(path.join(root, folder))) {
      const name = joinPath(folder, entry.name);
      names.push(name);
      if (entry.isDirectory() && name.startsWith(`${FOLDER}/phases`)) folders.push(name);
      else if (isStateFile(name)) {
        const file = path.join(root, name);
        const bytes = (statOf(file)?.size ?? 0) <= LIMITS.manifestBytes ? readRegularFile(file) : undefined;
        const text = textOf(name, bytes);
        if (typeof text === 'string') texts.set(name, text);
        else problems.push(text);
      }
    }
  }
  return { texts, problems: [...problems, ...misnamedAmong(names)] };
}

function textOf(name: string, bytes: Buffer | undefined): string | Notice {
  if (!bytes || bytes.length > LIMITS.manifestBytes || !isText(bytes))
    return notice('state-unreadable', { path: name, limit: LIMITS.manifestBytes / MB });
  const text = bytes.toString();
  return hasMoreLines(text, LIMITS.stateLines)
    ? notice('too-many-lines', { path: name, limit: LIMITS.stateLines })
    : text;
}

/** The notice is about the expected path: where letter case does not count, writing there would replace the file. */
function misnamedAmong(names: string[]): Notice[] {
  return names.flatMap((found) => {
    const expected =
      NAMED.find((name) => name.toLowerCase() === found.toLowerCase()) ??
      (phaseOfFile(found) === null ? found : found.replace(/\.md$/i, '.md'));
    return expected === found || names.includes(expected) ? [] : [notice('state-misnamed', { path: expected, found })];
  });
}

export { isText };

export type Committed = Map<string, { entry: GitFile; bytes: Buffer | undefined }>;

/** Autopilot's folder in a commit, as git would check it out. */
export async function committedState(ctx: Context, repo: Repo, commit: string): Promise<Committed> {
  const files = await filesAt(ctx, repo, commit, [`${FOLDER}/`]);
  const state: Committed = new Map(files.map((entry) => [entry.path, { entry, bytes: undefined }]));
  if (files.length === 0) return state;
  const plainFiles = files.filter((file) => file.mode.startsWith('100') && !isPreserved(file.path));
  const attributes = await readAttributes(
    ctx,
    repo,
    plainFiles.map((file) => file.path),
  );
  await checkOut(ctx, repo, plainFiles, attributes, (bytes, entry) => state.set(entry.path, { entry, bytes }));
  return state;
}

export function textsOf(state: Committed): Texts {
  return new Map(
    [...state].flatMap(([file, { bytes }]) => {
      const text = isStateFile(file) && textOf(file, bytes);
      return typeof text === 'string' ? [[file, text] as const] : [];
    }),
  );
}

/** The process id of Autopilot's background loop, while it is running. */
export function runningLoop(root: string): number | null {
  const file = path.join(root, FOLDER, 'loop.pid');
  const mayHoldId = hasAutopilot(root) && (statOf(file)?.size ?? 0) <= 100;
  const text = mayHoldId ? readRegularFile(file)?.toString().trim() : undefined;
  if (!text || !/^[1-9]\d{0,8}$/.test(text)) return null;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(Number(text), 0);
  } catch (error) {
    if (errnoOf(error) !== 'EPERM') return null;
  }
  return Number(text);
}
