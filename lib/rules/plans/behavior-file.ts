import path from 'node:path';
import { isInside, isSafePath, relativeTo } from '../../files/paths';
import { realPathOf, statOf } from '../../files/read';
import { type FileState, PLAIN_MODE, readFileState, sameState } from '../../files/state';
import { isText } from '../../files/text';
import { saveBytes } from '../../history/contents';
import type { TreeChange } from '../../history/tree';
import { LIMITS, MB } from '../../limits';
import type { Guard } from '../../operations/guards';
import { type Check, check } from '../../operations/plan';
import type { RuleContent } from '../../rule-stores/record';
import { type Behavior, oneLine, withRules } from '../behavior';
import type { Book } from '../book';
import { folderOf } from '../scopes';

export interface BehaviorUpdate {
  checks: Check[];
  /** Named by its path in the project. */
  change?: TreeChange;
  guard?: Guard;
}

export interface ScopeRules {
  /** Afterwards, highest priority first. */
  active: RuleContent[];
  /** Every version that the store has had or will have. */
  known: RuleContent[];
  /** The rules that stop being active. */
  replaced: RuleContent[];
}

/** Where behavior.md really is, if that is a place in the project that Backstep may write. */
function locate(root: string, named: string): string | undefined {
  const file = path.join(root, named);
  const folder = realPathOf(path.dirname(file));
  const real = statOf(file) ? realPathOf(file) : folder && path.join(folder, path.basename(file));
  if (!real || !isInside(root, real) || statOf(real)?.isFile() === false) return undefined;
  return isSafePath(relativeTo(root, real)) ? relativeTo(root, real) : undefined;
}

/** `earlier` is a change to take back: a file that is still as that left it gets its former bytes. */
export function updateBehavior(
  { ctx, project }: Book,
  scope: string,
  rules: ScopeRules,
  earlier: TreeChange[] = [],
): BehaviorUpdate {
  const named = `${folderOf(scope)}/behavior.md`;
  const name = locate(project.root, named);
  if (!name) return { checks: [check('warning', 'behavior-unreachable', { path: named })] };
  const file = path.join(project.root, name);
  if ((statOf(file)?.size ?? 0) > LIMITS.behaviorFileBytes)
    return {
      checks: [check('blocking', 'skill-file-too-large', { path: name, limit: LIMITS.behaviorFileBytes / MB })],
    };
  const found = readFileState(file);
  if (found && !isText(found.bytes)) return { checks: [check('blocking', 'behavior-not-utf8', { path: name })] };

  const before = found?.state ?? null;
  if (found) saveBytes(ctx, found.bytes);
  const to = (after: FileState | null, checks: Check[]): BehaviorUpdate =>
    sameState(before, after)
      ? { checks, guard: { kind: 'file', path: name, state: before } }
      : { checks, change: { name, before: before && { ...before, name }, after: after && { ...after, name } } };

  const undone = earlier.find((change) => change.name === name && sameState(change.after, before));
  if (undone) return to(undone.before, []);
  if (!found && rules.active.length === 0) return to(null, []);
  const behavior = withRules(found?.bytes.toString() ?? null, rules.active, rules.known, ctx.now());
  return to(
    { ...saveBytes(ctx, Buffer.from(behavior.text)), mode: before?.mode ?? PLAIN_MODE },
    checksOf(name, behavior, rules),
  );
}

function checksOf(
  path: string,
  { text, prose, blockAdded, moved }: Behavior,
  { active, replaced }: ScopeRules,
): Check[] {
  const plain = (words: string): string => oneLine(words).toLowerCase().replace(/\.$/, '');
  const [written, kept] = [plain(prose), new Set(active.map((rule) => plain(rule.text)))];
  const lingering = replaced.filter((rule) => !kept.has(plain(rule.text)) && written.includes(plain(rule.text)));
  const limit = LIMITS.behaviorLength;
  return [
    ...(blockAdded ? [check('passed', 'behavior-block-added', { path })] : []),
    ...(moved > 0 ? [check('warning', 'behavior-lines-moved', { path, count: moved })] : []),
    ...(lingering[0]
      ? [check('warning', 'behavior-still-says', { path, text: lingering[0].text, more: lingering.length - 1 })]
      : []),
    ...(text.length > limit ? [check('warning', 'behavior-long', { path, length: text.length, limit })] : []),
  ];
}
