import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { CheckpointRequest } from '@/lib/checkpoints/requests';
import { saveWorkTree } from '@/lib/checkpoints/saved-work-trees';
import type { Context } from '@/lib/context';
import { datedAt } from '@/lib/git/commit';
import { readGit } from '@/lib/git/run';
import { confirm } from '@/lib/operations/confirm';
import { makePlan } from '@/lib/plans';
import type { Project } from '@/lib/projects/project';
import { addProject } from '@/lib/projects/registry';
import { ABANDONED, type DemoPhase, PHASES } from './checkpoints-phases';

const HOUR_MS = 60 * 60 * 1000;

/**
 * Plays a week of an Autopilot project into the home folder: five phases, the fourth of them rolled back and built
 * again, and an edit that is not committed. The home folder's git identity must be set already.
 */
export async function buildAutopilotProject(present: Context): Promise<Project> {
  const root = path.join(present.home, 'order-service');
  let time = present.now() - 170 * HOUR_MS;
  const ctx: Context = { ...present, now: () => time };
  const write = (files: Record<string, string>): void => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(path.resolve(root, name)), { recursive: true });
      writeFileSync(path.resolve(root, name), text);
    }
  };
  const commit = async (files: Record<string, string>, subject: string): Promise<void> => {
    time += 2 * HOUR_MS;
    write(files);
    const git = datedAt(
      { root, env: { GIT_AUTHOR_NAME: 'Coding agent' }, settings: [['maintenance.auto', 'false']] },
      time,
    );
    await readGit(ctx, git, ['add', '--all']);
    await readGit(ctx, git, ['commit', '--quiet', '--no-gpg-sign', '--message', subject]);
  };

  write({ 'README.md': '# Order service\n\nA sample project that Autopilot builds in five phases.\n' });
  await readGit(ctx, { root }, ['init', '--quiet', '--initial-branch=main']);
  const project = await addProject(ctx, root);
  const change = async (request: CheckpointRequest, reason: string): Promise<void> => {
    time += HOUR_MS;
    await confirm(ctx, (await makePlan(ctx, project, request)).id, reason);
    time += 17 * HOUR_MS;
  };
  const build = async (phase: DemoPhase): Promise<void> => {
    for (const [at, task] of phase.tasks.entries())
      await commit(task.files, `${task.subject} [00${phase.number}.${at + 1}]`);
    write({ [fileOf(phase)]: phaseText(phase, true), '.autopilot/TRANSPONDER.md': positionText(phase, time) });
    await change({ kind: 'checkpoint.create', phase: phase.number }, 'Exit gate passed');
  };

  const plans = Object.fromEntries(PHASES.map((phase) => [fileOf(phase), phaseText(phase, false)]));
  await commit(
    { ...plans, '.autopilot/learnings.md': '# Learnings\n\n- Amounts are whole cents everywhere.\n' },
    'chore: plan five phases',
  );
  write({ '../.claude/autopilot/history.json': historyText(root, time) });
  for (const phase of [...PHASES.slice(0, 3), ABANDONED]) await build(phase);
  await change(
    {
      kind: 'checkpoint.rollback',
      target: '3',
      insights: 'Polling the provider hits its rate limit at 40 open orders',
    },
    'Polling for payments does not scale. Use webhooks',
  );
  for (const phase of PHASES.slice(3)) await build(phase);
  write({ 'README.md': '# Order service\n\nTakes orders, charges for them and tells the customer.\n' });
  await saveWorkTree(ctx, project);
  return project;
}

function fileOf({ number }: DemoPhase): string {
  return `.autopilot/phases/phase-00${number}.md`;
}

function phaseText({ number, name, estimated, actual, tasks }: DemoPhase, done: boolean): string {
  const sections = tasks.map(
    (task, at) => `### Task 00${number}.${at + 1}: ${task.name}\n**Status:** ${done ? '✅ Done' : '⏳ Pending'}\n`,
  );
  return `# Phase 00${number}: ${name}
**Status:** ${done ? '✅ Complete' : '⏳ Pending'}

## Budget
| Metric | Estimated | Actual |
|--------|-----------|--------|
| **Total Cost** | $${estimated.toFixed(2)} | ${done ? `$${actual.toFixed(2)}` : '-'} |

## Tasks

${sections.join('\n')}`;
}

function positionText({ number }: DemoPhase, time: number): string {
  return `# Project State

**Updated:** ${new Date(time).toISOString()}

## Current Position

| Field | Value |
|-------|-------|
| Phase | ${number} of ${PHASES.length} |
| Status | Phase complete |
`;
}

function historyText(root: string, time: number): string {
  const project = {
    id: '5b0e7c1e-3a53-4f0c-9d0e-7d1a6f2c8b41',
    name: path.basename(root),
    path: root,
    started: new Date(time).toISOString(),
    status: 'in_progress',
    phases: { total: PHASES.length, completed: 0 },
    costs: { estimated: PHASES.reduce((sum, phase) => sum + phase.estimated * 100, 0) / 100, actual: 0 },
  };
  return JSON.stringify({ version: '1.0', projects: [project], totalProjects: 1 }, null, 2);
}
