import path from 'node:path';
import { isInside, isSafePath, relativeTo } from '../files/paths';
import { realPathOf, statOf } from '../files/read';
import { readFileState } from '../files/state';
import { isText } from '../files/text';
import { LIMITS } from '../limits';
import type { Project } from '../projects/project';
import type { RuleContent } from '../rule-stores/record';
import { besideRules } from './behavior';
import { folderOf } from './scopes';
import { GLOBAL } from './terms';

/** What an agent's behavior.md says beyond the store's active rules. */
export interface OtherText extends ReturnType<typeof besideRules> {
  /** Where the file really is, in the project. */
  path: string;
}

export function behaviorOf(scope: string): string {
  return `${folderOf(scope)}/behavior.md`;
}

/** Where behavior.md really is, if that is a place in the project that Backstep may write. */
export function locate(root: string, named: string): string | undefined {
  const file = path.join(root, named);
  const folder = realPathOf(path.dirname(file));
  const real = statOf(file) ? realPathOf(file) : folder && path.join(folder, path.basename(file));
  if (!real || !isInside(root, real) || statOf(real)?.isFile() === false) return undefined;
  return isSafePath(relativeTo(root, real)) ? relativeTo(root, real) : undefined;
}

export function otherTextOf({ root }: Project, scope: string, active: RuleContent[]): OtherText | null {
  const name = scope !== GLOBAL && locate(root, behaviorOf(scope));
  if (!name) return null;
  const file = path.join(root, name);
  const found = (statOf(file)?.size ?? 0) <= LIMITS.behaviorFileBytes && readFileState(file);
  if (!found || !isText(found.bytes)) return null;
  const counts = besideRules(found.bytes.toString(), active);
  return counts.written + counts.foreign > 0 ? { path: name, ...counts } : null;
}
