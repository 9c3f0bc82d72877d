import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { chainedLine } from '@/lib/audit/compass-log';
import { remarkOn } from '@/lib/audit/detail';
import { machineKey } from '@/lib/audit/key';
import { listEntries } from '@/lib/audit/list';
import { confirmKey, startSharing } from '@/lib/audit/sharing/settings';
import { syncProject } from '@/lib/audit/sharing/sync';
import type { Context } from '@/lib/context';
import { sha256 } from '@/lib/files/hash';
import { datedAt } from '@/lib/git/commit';
import { askGit } from '@/lib/git/run';
import { confirm } from '@/lib/operations/confirm';
import { makePlan, makeUndoPlan } from '@/lib/plans';
import type { Project } from '@/lib/projects/project';
import { addProject } from '@/lib/projects/registry';
import { historyByName } from '@/lib/skills/find';
import { openContext } from '@/runtime/context';

const DAY_MS = 24 * 60 * 60 * 1000;

/** A sample account with a home folder, a clone and a clock of its own. */
interface Teammate {
  ctx: Context;
  project: Project;
  /** Sets the clock, and checks out the project as it was then. */
  on: (daysAgo: number) => Promise<void>;
  rollBack: (skill: string, reason: string) => Promise<void>;
  commit: (file: string, subject: string) => Promise<void>;
  push: () => Promise<unknown>;
}

async function hire(present: Context, remote: string, role: string): Promise<Teammate> {
  const account = `sample-${role.toLowerCase()}`;
  const home = path.join(present.home, 'team', account);
  const root = path.join(home, 'storefront');
  mkdirSync(home, { recursive: true });
  writeFileSync(path.join(home, '.gitconfig'), `[user]\n\tname = Sample ${role}\n\temail = ${account}@example.com\n`);
  let time = present.now();
  const env = { ...process.env, BACKSTEP_USER_HOME: home, BACKSTEP_HOME: path.join(home, '.backstep') };
  const ctx: Context = {
    ...openContext(env, role === 'Reviewer' ? 'browser' : 'cli'),
    now: () => time,
    onAnnounced: undefined,
  };
  await askGit(ctx, { root: home, live: true }, ['clone', '--quiet', remote, root]);
  const git = (...args: string[]): Promise<string> =>
    askGit(ctx, datedAt({ root, live: true, settings: [['maintenance.auto', 'false']] }, time), args);
  const project = await addProject(ctx, root);
  return {
    ctx,
    project,
    async on(daysAgo) {
      time = Math.round(present.now() - daysAgo * DAY_MS);
      const commit = await git('rev-list', '-1', `--before=${new Date(time).toISOString()}`, 'origin/main');
      await git('checkout', '--quiet', '--force', '-B', account, commit);
    },
    async rollBack(name, reason) {
      const { skill, rows } = await historyByName(ctx, project, name, root);
      const to =
        rows
          .flatMap((row) => row.members)
          .filter(({ source }) => source === 'git')
          .at(-2)?.id ?? '';
      await confirm(ctx, (await makePlan(ctx, project, { kind: 'skill.rollback', skill: skill.id, to })).id, reason);
    },
    async commit(file, subject) {
      writeFileSync(path.join(root, file), `# ${subject}\n`);
      await git('add', '--all');
      await git('commit', '--quiet', '--message', subject);
    },
    push: () => git('push', '--quiet', 'origin', account),
  };
}

const STORIES: Record<string, (mate: Teammate) => Promise<void>> = {
  async Reviewer(mate) {
    await mate.on(14.2);
    await mate.rollBack('sql-optimizer', 'It stopped triggering on “this page is slow”');
    await mate.on(5.6);
    await mate.rollBack('release-notes', 'Customers are getting raw commit lists');
    await mate.on(1.4);
    await mate.rollBack('product-photos', 'It pipes an installer from the web into a shell');
    await mate.commit('REVIEWING.md', 'Describe how skills are reviewed');
  },
  async Developer(mate) {
    const { ctx, project } = mate;
    await mate.on(10.1);
    await mate.rollBack('api-review', 'The pagination checks flag every internal endpoint');
    const later = { ...ctx, now: () => ctx.now() + DAY_MS / 24 };
    await confirm(later, (await makeUndoPlan(later, [project.id])).id, 'Those endpoints did lack paging');
    await mate.on(2.3);
    await mate.commit('CHECKOUT.md', 'Let the agent rewrite the checkout flow');
    const request = { kind: 'checkpoint.rollback', target: 'HEAD~1', hard: true } as const;
    await confirm(ctx, (await makePlan(ctx, project, request)).id, 'The rewrite dropped guest checkout');
    await mate.commit('CHECKOUT.md', 'Note what the checkout flow must keep');
  },
  async Contractor(mate) {
    await mate.on(0.6);
    await mate.rollBack('product-photos', 'The encoder’s installer fails behind the proxy');
    await mate.commit('PHOTOS.md', 'List the photo sizes in use');
  },
  async Newcomer(mate) {
    await mate.on(3.5);
    await mate.commit('SETUP.md', 'Write down the setup steps');
  },
};

/**
 * Gives the project a remote in the home folder and four sample teammates, who work in real clones: two whose keys are
 * confirmed, one whose key is new, and one who has never shared.
 */
export async function buildTeam(ctx: Context, project: Project): Promise<void> {
  const remote = path.join(ctx.home, 'team', 'storefront.git');
  const git = (...args: string[]): Promise<string> => askGit(ctx, { root: project.root, live: true }, args);
  await git('clone', '--quiet', '--bare', '.', remote);
  await git('remote', 'add', 'origin', remote);
  const keys = await Promise.all(
    Object.entries(STORIES).map(async ([role, play]) => {
      const mate = await hire(ctx, remote, role);
      await play(mate);
      await mate.push();
      if (role !== 'Newcomer') {
        await startSharing(mate.ctx, mate.project);
        await syncProject(mate.ctx, mate.project);
      }
      mate.ctx.db.connection.close();
      return role === 'Reviewer' || role === 'Developer' ? [(await machineKey(mate.ctx)).fingerprint] : [];
    }),
  );
  await Promise.all([git('fetch', '--quiet', '--no-auto-gc', 'origin'), syncProject(ctx, project)]);
  for (const key of keys.flat()) confirmKey(ctx, project, key);

  const at = (daysAgo: number): Context => ({ ...ctx, now: () => Math.round(ctx.now() - daysAgo * DAY_MS) });
  const [installer] = listEntries(ctx, { projects: [project.id], search: 'pipes an installer' }, { limit: 1 }).entries;
  if (installer) await remarkOn(at(1.1), installer.id, 'review', 'Agreed. The main branch still has that installer');
  logCompassRollback(at(7.4), project);
}

/** As SkillCompass's own rollback command logs it. */
function logCompassRollback(ctx: Context, { root }: Project): void {
  const file = path.join(root, '.skill-compass/cc/sql-optimizer/audit.jsonl');
  const skillHash = sha256(readFileSync(path.join(root, '.skill-compass/sql-optimizer/snapshots/1.0.0-evo.2.md')));
  const message = 'Rolled back from 1.0.0-evo.3 to 1.0.0-evo.2';
  const event = { type: 'rollback', severity: 'WARN', skillHash, message } as const;
  mkdirSync(path.dirname(file), { recursive: true });
  appendFileSync(file, chainedLine(Buffer.alloc(0), event, crypto.randomUUID(), ctx.now()));
}
