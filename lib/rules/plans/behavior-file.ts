import path from 'node:path';
import { statOf } from '../../files/read';
import { type FileState, PLAIN_MODE, readFileState, sameState } from '../../files/state';
import { isText } from '../../files/text';
import { saveBytes } from '../../history/contents';
import type { TreeChange } from '../../history/tree';
import { LIMITS, MB } from '../../limits';
import type { Guard } from '../../operations/guards';
import { type Check, check } from '../../operations/plan';
import type { RuleContent } from '../../rule-stores/record';
import { type Behavior, oneLine, withRules } from '../behavior';
import { behaviorOf, locate } from '../behavior-place';
import type { Book } from '../book';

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

/** `earlier` is a change to take back: a file that is still as that left it gets its former bytes. */
export function updateBehavior(
  { ctx, project }: Book,
  scope: string,
  rules: ScopeRules,
  earlier: TreeChange[] = [],
): BehaviorUpdate {
  const named = behaviorOf(scope);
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
  { text, prose, blockAdded, moved, foreign }: Behavior,
  { active, replaced }: ScopeRules,
): Check[] {
  const plain = (words: string): string => oneLine(words).toLowerCase().replace(/\.$/, '');
  const [written, kept] = [plain(prose), new Set(active.map((rule) => plain(rule.text)))];
  const lingering = replaced.filter((rule) => !kept.has(plain(rule.text)) && written.includes(plain(rule.text)));
  const limit = LIMITS.behaviorLength;
  return [
    ...(blockAdded ? [check('passed', 'behavior-block-added', { path })] : []),
    ...(foreign > 0 ? [check('passed', 'behavior-rules-kept', { path, count: foreign })] : []),
    ...(moved > 0 ? [check('warning', 'behavior-lines-moved', { path, count: moved })] : []),
    ...(lingering[0]
      ? [check('warning', 'behavior-still-says', { path, text: lingering[0].text, more: lingering.length - 1 })]
      : []),
    ...(text.length > limit ? [check('warning', 'behavior-long', { path, length: text.length, limit })] : []),
  ];
}
