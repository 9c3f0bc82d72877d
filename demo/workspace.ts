import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Context } from '@/lib/context';
import { sha256 } from '@/lib/files/hash';
import { readGit } from '@/lib/git/run';
import { confirm } from '@/lib/operations/confirm';
import { storePlan } from '@/lib/operations/store';
import type { Project } from '@/lib/projects/project';
import { addProject, personalProject } from '@/lib/projects/registry';
import { overallScore, verdictFor } from '@/lib/scoring/dimensions';
import { historyByName } from '@/lib/skills/find';
import { editManifest } from '@/lib/skills/manifest/edit';
import { nextVersion } from '@/lib/skills/manifest/numbering';
import { planRollback } from '@/lib/skills/plans/rollback';
import { planSnapshot } from '@/lib/skills/plans/snapshot';
import {
  apiReview,
  commitMessages,
  type DemoSkill,
  ftpDeploy,
  type Revision,
  releaseNotes,
  sqlOptimizer,
} from './skills';

const DAY_MS = 24 * 60 * 60 * 1000;
const AUTHORS = { user: 'Demo user', agent: 'Coding agent' };

/** Plays a month of work into an empty home folder, and returns the skill that has just got worse. */
export async function buildWorkspace(present: Context): Promise<{ project: string; skill: string }> {
  const start = present.now();
  const at = (daysAgo: number): Context => ({ ...present, now: () => Math.round(start - daysAgo * DAY_MS) });
  const root = path.join(present.home, 'storefront');
  write(path.join(present.home, '.gitconfig'), `[user]\n\tname = ${AUTHORS.user}\n\temail = demo@example.com\n`);
  write(path.join(root, 'README.md'), '# Storefront\n\nA sample project for trying Backstep.\n');
  write(path.join(root, '.skill-compass', '.gitignore'), '*\n');
  await readGit(present, { root }, ['init', '--quiet', '--initial-branch=main']);
  const project = await addProject(present, root);

  const edits = [sqlOptimizer, releaseNotes, apiReview, ftpDeploy].flatMap((skill) =>
    skill.revisions.map((revision) => ({ skill, revision })),
  );
  const events = edits.map(({ skill, revision }) => ({
    daysAgo: revision.daysAgo,
    async play(ctx: Context): Promise<void> {
      applyRevision(ctx, project, skill, revision);
      await commit(ctx, root, AUTHORS[revision.author], revision.note);
      if (revision.scored) recordScores(ctx, project, skill, revision);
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
    await confirm(
      ctx,
      storePlan(ctx, planSnapshot(ctx, await historyByName(ctx, personal, 'commit-messages', root))).id,
      revision.note,
    );
  }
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

/** Writes what SkillCompass writes after it has improved and scored a skill. */
function recordScores(ctx: Context, project: Project, skill: DemoSkill, revision: Revision): void {
  const name = path.basename(skill.folder);
  const folder = path.join(project.root, '.skill-compass', name);
  const file = path.join(folder, 'manifest.json');
  const earlier = skill.revisions
    .slice(0, skill.revisions.indexOf(revision))
    .reduce<string[]>((names) => [...names, nextVersion(names)], []);
  const version = nextVersion(earlier);
  const text = readFileSync(path.join(project.root, skill.folder, 'SKILL.md'), 'utf8');
  const { target, scores = [] } = revision.scored ?? {};
  const score = overallScore(scores);
  const facts = {
    parent: earlier.at(-1),
    trigger: target ? 'eval-improve' : 'initial',
    dimensions: target ? [target] : [],
    note: revision.note,
    score,
    verdict: verdictFor(score),
    dimensionScores: Object.fromEntries(scores.map((each, at) => [`D${at + 1}`, each])),
  };
  const change = {
    skillName: name,
    owner: `${skill.folder}/SKILL.md`,
    current: version,
    added: [{ version, time: ctx.now(), hash: sha256(text), facts }],
  };
  write(path.join(folder, 'snapshots', `${version}.md`), text);
  write(file, editManifest(existsSync(file) ? readFileSync(file, 'utf8') : undefined, change));
}
