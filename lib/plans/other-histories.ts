import { naming } from '../checkpoints/plans/scene';
import type { Context } from '../context';
import { ancestorsOf, joinPath, stripFolder } from '../files/paths';
import { PLAIN_MODE } from '../files/state';
import { checkOut, readAttributes } from '../git/checkout';
import { filesAt, LINK } from '../git/log';
import { openRepo, type Repo } from '../git/repo';
import { seeingScratch } from '../git/scratch';
import { saveBytes } from '../history/contents';
import { isBookkeeping } from '../history/live';
import { byName, type Tree, toTree } from '../history/tree';
import { check, firstBlocker, type Plan } from '../operations/plan';
import { type WorktreeStep, worktreeStepIn } from '../operations/steps/worktree';
import { filesOf } from '../operations/worktree/files';
import type { Project } from '../projects/project';
import { readCatalog } from '../skills/catalog';
import { readHistory, type SkillHistory } from '../skills/history';
import { isInstructionFile } from '../skills/instructions/places';
import { recordOutsideChange } from '../skills/plans/outside-change';
import type { Skill } from '../skills/skill';

/** A checkout also changes skills and rule files. They are named, and the skills' manifests follow in the same plan. */
export async function withOtherHistories(ctx: Context, project: Project, plan: Plan): Promise<Plan> {
  const step = worktreeStepIn(plan.steps);
  const files = step ? filesOf(step) : [];
  if (!step || files.length === 0) return plan;
  const places = new Set(files.flatMap((file) => [file, ...ancestorsOf(file)]));
  const catalog = await readCatalog(ctx, project);
  const skills = catalog.skills.filter((skill) => places.has(skill.shared ? skill.file : skill.path));
  const affects = {
    skills: skills.map((skill) => skill.path || skill.file),
    rules: files.filter((file) => isInstructionFile(project.root, file)),
  };
  const result: Plan = {
    ...plan,
    affects,
    checks: [
      ...plan.checks,
      ...(skills.length > 0 ? [check('warning', 'skills-affected', naming(skills.map((skill) => skill.name)))] : []),
      ...(affects.rules.length > 0 ? [check('warning', 'rules-affected', naming(affects.rules))] : []),
    ],
  };
  const recorded = skills.filter((skill) => skill.manifests.length > 0);
  if (firstBlocker(plan) || recorded.length === 0) return result;
  const repo = seeingScratch(ctx, await openRepo(ctx, project.root), plan.id);
  for (const skill of recorded) {
    const history = await readHistory(ctx, catalog, skill);
    const after = await folderAfter(ctx, repo, history, step, files);
    const { first, last, saves } = recordOutsideChange(ctx, history, after, plan);
    result.steps = [...first, ...result.steps, ...last];
    result.saves = [...result.saves, ...saves];
  }
  return result;
}

/** The skill's files as the step leaves them, with their bytes saved. */
async function folderAfter(
  ctx: Context,
  repo: Repo,
  { skill, live }: SkillHistory,
  step: WorktreeStep,
  touched: string[],
): Promise<Tree> {
  const tree = byName(live.tree);
  const own = new Set(touched.filter((file) => belongsTo(skill, tree, file)));
  for (const file of own) tree.delete(stripFolder(skill.path, file));
  const incoming = (await filesAt(ctx, repo, step.trees.after, [skill.path])).filter((file) => own.has(file.path));
  const attributes = await readAttributes(
    ctx,
    repo,
    incoming.map((file) => file.path),
  );
  await checkOut(ctx, repo, incoming, attributes, (bytes, file) => {
    const name = stripFolder(skill.path, file.path);
    tree.set(name, {
      name,
      ...saveBytes(ctx, bytes),
      mode: file.mode === '100755' ? 0o755 : PLAIN_MODE,
      link: file.mode === LINK,
    });
  });
  for (const { path, state } of step.placed.files.filter((file) => own.has(file.path))) {
    const name = stripFolder(skill.path, path);
    if (state) tree.set(name, { name, ...state });
    else tree.delete(name);
  }
  return toTree(tree.values());
}

function belongsTo(skill: Skill, present: Map<string, unknown>, file: string): boolean {
  const name = stripFolder(skill.path, file);
  if (joinPath(skill.path, name) !== file || isBookkeeping(name)) return false;
  return !skill.shared || name === skill.entry || present.has(name);
}
