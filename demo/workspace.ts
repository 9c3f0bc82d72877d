import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Context } from '@/lib/context';
import { readGit } from '@/lib/git/run';
import { confirm } from '@/lib/operations/confirm';
import { storePlan } from '@/lib/operations/store';
import type { Project } from '@/lib/projects/project';
import { addProject, personalProject } from '@/lib/projects/registry';
import { overallScore, verdictFor } from '@/lib/scoring/dimensions';
import { historyByName } from '@/lib/skills/find';
import { planRollback } from '@/lib/skills/plans/rollback';
import { planSnapshot } from '@/lib/skills/plans/snapshot';
import { buildAutopilotProject } from './checkpoints';
import { buildInstructions } from './instructions';
import { buildRules } from './rules';
import {
  apiReview,
  commitMessages,
  type DemoSkill,
  ftpDeploy,
  productPhotos,
  type Revision,
  releaseNotes,
  sqlOptimizer,
} from './skills';
import { buildTeam } from './team';

const DAY_MS = 24 * 60 * 60 * 1000;
const AUTHORS = { user: 'Demo user', agent: 'Coding agent' };

/** Plays a month of work into an empty home folder, and returns the skill that has just got worse. */
export async function buildWorkspace(present: Context): Promise<{ project: string; skill: string }> {
  const start = present.now();
  const at = (daysAgo: number): Context => ({ ...present, now: () => Math.round(start - daysAgo * DAY_MS) });
  const root = path.join(present.home, 'storefront');
  write(path.join(present.home, '.gitconfig'), `[user]\n\tname = ${AUTHORS.user}\n\temail = demo@example.com\n`);
  write(path.join(root, 'README.md'), '# Storefront\n\nA sample project for trying Backstep.\n');

  await readGit(present, { root }, ['init', '--quiet', '--initial-branch=main']);
  const project = await addProject(present, root);

  const edits = [sqlOptimizer, releaseNotes, apiReview, productPhotos, ftpDeploy].flatMap((skill) =>
    skill.revisions.map((revision) => ({ skill, revision })),
  );
  const events = edits.map(({ skill, revision }) => ({
    daysAgo: revision.daysAgo,
    async play(ctx: Context): Promise<void> {
      applyRevision(ctx, project, skill, revision);
      await commit(ctx, root, AUTHORS[revision.author], revision.note);
      if (!revision.scored) return;
      await snapshot(ctx, project, skill, revision.note);
      recordScores(project, skill, revision.scored);
    },
  }));
  events.push({
    daysAgo: 5,
    async play(ctx) {
      const plan = await planRollback(ctx, await historyByName(ctx, project, 'release-notes', root), '1.0.0-evo.1');
      await confirm(ctx, storePlan(ctx, plan).id, 'The notes for 4.2 ran to nine pages of commit hashes');
      await commit(ctx, root, AUTHORS.user, 'Go back to notes that customers can read');
    },
  });
  for (const { daysAgo, play } of events.sort((a, b) => b.daysAgo - a.daysAgo)) await play(at(daysAgo));

  for (const revision of commitMessages.revisions) {
    const [ctx, personal] = [at(revision.daysAgo), personalProject(present)];
    applyRevision(ctx, personal, commitMessages, revision);
    await snapshot(ctx, personal, commitMessages, revision.note);
  }
  await buildRules(at, project);
  await buildInstructions(at, project);
  await Promise.all([buildAutopilotProject(present), buildTeam(present, project)]);
  return { project: project.id, skill: (await historyByName(present, project, 'sql-optimizer', root)).skill.id };
}

function write(file: string, text: string): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}

/** Edits the files as an agent would: behind Backstep's back. */
function applyRevision(ctx: Context, project: Project, skill: DemoSkill, { files }: Revision): void {
  for (const [name, change] of Object.entries(files)) {
    const file = path.join(project.root, skill.folder, name);
    if (change === null) {
      rmSync(file);
      continue;
    }
    write(
      file,
      typeof change === 'string'
        ? change
        : change.reduce((text, [old, replacement]) => text.replace(old, () => replacement), readFileSync(file, 'utf8')),
    );
    utimesSync(file, new Date(ctx.now()), new Date(ctx.now()));
  }
}

async function commit(ctx: Context, root: string, author: string, subject: string): Promise<void> {
  const date = new Date(ctx.now()).toISOString();
  const dated = {
    ...ctx,
    gitEnv: { ...ctx.gitEnv, GIT_AUTHOR_NAME: author, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
  };
  await readGit(dated, { root }, ['add', '--all']);
  await readGit(dated, { root }, [
    '-c',
    'maintenance.auto=false',
    'commit',
    '--quiet',
    '--no-gpg-sign',
    '--message',
    subject,
  ]);
}

async function snapshot(ctx: Context, project: Project, skill: DemoSkill, note: string): Promise<void> {
  const history = await historyByName(ctx, project, skill.folder, project.root);
  await confirm(ctx, storePlan(ctx, planSnapshot(ctx, history)).id, note);
}

/** Fills in the newest version's scores, as SkillCompass does once it has improved and evaluated a skill. */
function recordScores(project: Project, skill: DemoSkill, { target, scores }: NonNullable<Revision['scored']>): void {
  const file = path.join(project.root, '.skill-compass', path.basename(skill.folder), 'manifest.json');
  const manifest = JSON.parse(readFileSync(file, 'utf8')) as { versions: object[] };
  const score = overallScore(scores);
  manifest.versions.push({
    ...manifest.versions.pop(),
    trigger: target ? 'eval-improve' : 'initial',
    target_dimension: target,
    overall_score: score,
    verdict: verdictFor(score),
    dimension_scores: Object.fromEntries(scores.map((each, at) => [`D${at + 1}`, each])),
  });
  write(file, JSON.stringify(manifest, null, 2));
}
