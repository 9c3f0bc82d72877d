import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { isRecord } from '../collections';
import type { Context } from '../context';
import { BackstepError, causeOf } from '../errors';
import { type JsonFile, readJson, valueAt } from '../files/json';
import { appendInJson, removeFromJson } from '../files/json-splice';
import { isInside, relativeTo } from '../files/paths';
import { hasRealParents, realPathOf, statOf } from '../files/read';
import { type FileState, PLAIN_MODE, readFileState, sameState } from '../files/state';
import { saveBytes } from '../history/contents';
import { type Action, type Check, check, type Plan } from '../operations/plan';
import { fileStep } from '../operations/steps/file';
import { undoActionFor } from '../operations/undo';
import type { Project } from '../projects/project';
import { keepUncommitted } from './keep-uncommitted';

// Backstep's entries in Claude Code's settings. Everything else in that file keeps its spelling.

const EVENTS = { PreToolUse: 'Write|Edit|MultiEdit', PostToolUse: 'Write|Edit|MultiEdit', UserPromptSubmit: undefined };
const TIMEOUT_SECONDS = 30;
const OURS = /(^|[\s/\\])backstep(\.js)?['"]? hook$/;

/** The command has this machine's paths in it, so a project's goes in the file that is not committed. */
export function settingsFileOf(ctx: Context, project: Project): string {
  return project.personal
    ? relativeTo(project.root, path.join(ctx.claudeDir, 'settings.json'))
    : '.claude/settings.local.json';
}

function readSettings(ctx: Context, project: Project): JsonFile | undefined {
  const name = settingsFileOf(ctx, project);
  const file = path.join(project.root, name);
  try {
    const found = statOf(file)?.size === 0 ? undefined : readJson(file);
    const { value = {} } = found ?? {};
    const hooks = valueAt(value, ['hooks']) ?? {};
    if (!isRecord(value) || !isRecord(hooks) || Object.keys(EVENTS).some((event) => !Array.isArray(hooks[event] ?? [])))
      throw new TypeError('"hooks"');
    return found;
  } catch (error) {
    throw new BackstepError('settings-unreadable', { path: name, cause: causeOf(error) });
  }
}

function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, keys);
  return Array.isArray(found) ? found : [];
}

const isOurs = (hook: unknown): boolean => OURS.test(String(valueAt(hook, ['command'])));

/** Whether the settings have Backstep's hook: for every event and with today's command, or else in part. */
export function hookStatus(ctx: Context, project: Project): 'installed' | 'outdated' | 'absent' {
  const value = readSettings(ctx, project)?.value;
  const commands = Object.keys(EVENTS).map((event) =>
    listAt(value, 'hooks', event)
      .flatMap((group) => listAt(group, 'hooks').filter(isOurs))
      .map((hook) => valueAt(hook, ['command'])),
  );
  if (commands.flat().length === 0) return 'absent';
  return commands.every((found) => found.join() === `${ctx.launcher} hook`) ? 'installed' : 'outdated';
}

function withoutOurs(original: string): string {
  let text = original;
  const read = (...keys: string[]): unknown => valueAt(JSON.parse(text.replace(/^\uFEFF/, '')), keys);
  for (const event of Object.keys(EVENTS)) {
    const before = text;
    for (const [at, group] of [...listAt(read('hooks', event)).entries()].reverse()) {
      const hooks = listAt(group, 'hooks');
      if (hooks.length > 0 && hooks.every(isOurs)) text = removeFromJson(text, ['hooks', event, at]);
      else
        for (const [place, hook] of [...hooks.entries()].reverse())
          if (isOurs(hook)) text = removeFromJson(text, ['hooks', event, at, 'hooks', place]);
    }
    if (text !== before && listAt(read('hooks', event)).length === 0) text = removeFromJson(text, ['hooks', event]);
  }
  if (text === original || Object.keys(read('hooks') ?? {}).length > 0) return text;
  return removeFromJson(text, ['hooks']).replace(/^(\s*)\{\s*\}/, '$1{}');
}

function withOurs(original: string, command: string): string {
  const text = Object.entries(EVENTS).reduce(
    (sum, [event, matcher]) =>
      appendInJson(sum, ['hooks', event], {
        matcher,
        hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }],
      }),
    original,
  );
  // An empty object has no indentation to follow.
  return /^\s*\{\s*\}\s*$/.test(original) ? `${JSON.stringify(JSON.parse(text.trim()), null, 2)}\n` : text;
}

export function planHook(ctx: Context, project: Project, action: 'hook.install' | 'hook.uninstall'): Plan {
  const settings = readSettings(ctx, project);
  const installing = action === 'hook.install';
  const cleared = withoutOurs(settings?.text ?? '{}');
  const text = installing ? withOurs(cleared, `${ctx.launcher} hook`) : cleared;
  const idle = hookStatus(ctx, project) === (installing ? 'installed' : 'absent');
  const after = { ...saveBytes(ctx, Buffer.from(text)), mode: settings?.mode ?? PLAIN_MODE };
  const params = { path: settingsFileOf(ctx, project), scope: project.personal ? 'user' : 'project' };
  const checks = [
    idle
      ? check('blocking', installing ? 'hook-installed' : 'hook-absent', params)
      : check('passed', installing ? 'hook-saves' : 'hook-stops', params),
  ];
  const plan = planSettings(ctx, project, action, idle ? undefined : after, checks);
  // Claude Code has git ignore the file only once it has written to it itself.
  const ignoring = installing && !settings && !project.personal && keepUncommitted(ctx, project, params.path);
  return ignoring
    ? { ...plan, steps: [...plan.steps, ignoring], checks: [...checks, check('passed', 'hook-not-committed', params)] }
    : plan;
}

/** Puts the file back as it was. If it has been edited since, only Backstep's entries are taken back. */
export function planHookUndo(ctx: Context, project: Project, done: Plan): Plan {
  const [change] = done.changes;
  const present = readFileState(targetOf(ctx, project))?.state;
  const plan = sameState(present, change?.after)
    ? planSettings(ctx, project, done.action, change?.before ?? null, [])
    : planHook(ctx, project, hookStatus(ctx, project) === 'absent' ? 'hook.install' : 'hook.uninstall');
  const step = done.steps.find((each) => each.kind === 'file');
  const steps = plan.steps.map((each) =>
    each.kind === 'file' && each.path === step?.path ? { ...each, keep: step.keep } : each,
  );
  return { ...plan, steps, action: undoActionFor(done), undoes: done.id };
}

/** People keep their own settings behind a link. A project's may not lead out of it. */
function targetOf(ctx: Context, project: Project): string {
  const file = path.join(project.root, settingsFileOf(ctx, project));
  const real = realPathOf(file) ?? path.join(realPathOf(path.dirname(file)) ?? path.dirname(file), path.basename(file));
  if ((!project.personal && !isInside(project.root, real)) || !hasRealParents(real) || statOf(real)?.isFile() === false)
    throw new BackstepError('in-the-way', { path: settingsFileOf(ctx, project) });
  return real;
}

/** With `after` undefined, the file stays as it is. */
function planSettings(
  ctx: Context,
  project: Project,
  action: Action,
  after: FileState | null | undefined,
  checks: Check[],
): Plan {
  const [name, target] = [settingsFileOf(ctx, project), targetOf(ctx, project)];
  const found = readFileState(target);
  if (found) saveBytes(ctx, found.bytes);
  const before = found?.state ?? null;
  const named = (state: FileState | null): (FileState & { name: string }) | null => state && { ...state, name };
  return {
    id: randomUUID(),
    projectId: project.id,
    action,
    subject: { kind: 'settings', id: `settings:${project.id}`, name, path: '.claude' },
    from: { version: before && name },
    to: { version: after === null ? null : name },
    checks,
    before: [],
    changes: after === undefined ? [] : [{ name, before: named(before), after: named(after) }],
    kept: [],
    hashes: { before: before?.hash ?? '', after: after?.hash ?? '' },
    steps: after === undefined ? [] : [fileStep(project.root, relativeTo(project.root, target), before, after)],
    guards: [],
    saves: [],
    undoable: true,
  };
}
