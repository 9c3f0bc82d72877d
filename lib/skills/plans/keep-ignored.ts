import type { Context } from '../../context';
import { baseName, joinPath, relativeTo } from '../../files/paths';
import { PLAIN_MODE, readFileState } from '../../files/state';
import { decodeText } from '../../files/text';
import { loadBytes, saveBytes } from '../../history/contents';
import { excludeFileOf, ignoreRules } from '../../history/ignore-rules';
import type { TreeChange } from '../../history/tree';
import { type Check, check } from '../../operations/plan';
import type { Step } from '../../operations/steps';
import { fileStep } from '../../operations/steps/file';
import type { SkillHistory } from '../history';

/** An older `.gitignore` may lack the line that keeps a database or a key out of git. Those paths go to `info/exclude`. */
export function keepIgnored(
  ctx: Context,
  { project, skill, live }: SkillHistory,
  changes: TreeChange[],
): { steps: Step[]; checks: Check[] } {
  const repo = skill.git?.repo;
  const rules = changes.filter((change) => baseName(change.name) === '.gitignore');
  if (!repo || rules.length === 0) return { steps: [], checks: [] };
  const restored = new Map(rules.map(({ name, after }) => [name, after ? decodeText(loadBytes(ctx, after.hash)) : '']));
  const [now, afterwards] = [ignoreRules(ctx, skill, repo), ignoreRules(ctx, skill, repo, { overrides: restored })];
  const exposed = live.leftAlone.filter((name) => now(name) && !afterwards(name));
  if (exposed.length === 0) return { steps: [], checks: [] };

  const file = excludeFileOf(repo);
  const found = readFileState(file);
  const folder = relativeTo(repo.root, skill.folder);
  const lines = exposed.map(
    (name) =>
      `/${joinPath(folder, name)
        .replace(/[\\*?[ ]/g, '\\$&')
        .replace(/[\r\n]/g, '?')}\n`,
  );
  const bytes = Buffer.concat([found?.bytes ?? Buffer.alloc(0), Buffer.from(`\n${lines.join('')}`)]);
  const after = { ...saveBytes(ctx, bytes), mode: found?.state.mode ?? PLAIN_MODE };
  const checks = [
    check(found?.state.link ? 'blocking' : 'warning', found?.state.link ? 'in-the-way' : 'kept-ignored', {
      path: '.git/info/exclude',
      paths: exposed.join(', '),
    }),
  ];
  return { steps: [fileStep(project.root, relativeTo(project.root, file), found?.state ?? null, after)], checks };
}
