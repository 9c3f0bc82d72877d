import fs from 'node:fs';
import { expect, it } from 'vitest';
import { projectAround } from '@/lib/projects/locate';
import { addProject, listProjects, relinkProject, removeProject } from '@/lib/projects/registry';
import { workspace } from '../support/workspace';

async function rolledBack(options) {
  const ws = await workspace(options);
  ws.write({ 'skills/a/SKILL.md': 'one' });
  if (options?.git !== false) ws.commit();
  await addProject(ws.ctx, ws.root);
  await ws.snapshot('a');
  ws.write({ 'skills/a/SKILL.md': 'two' });
  await ws.rollback('a', '1.0.0');
  return ws;
}

function copyAway(ws, to) {
  fs.cpSync(ws.root, to, { recursive: true });
  fs.rmSync(ws.root, { recursive: true });
}

it.each([
  ['renamed', (ws, to) => fs.renameSync(ws.root, to)],
  ['copied to another disk', copyAway],
])('relinks a project that was %s, and can undo there', async (_, move) => {
  const ws = await rolledBack();
  const { id } = ws.project;
  move(ws, `${ws.base}/moved`);
  await expect(ws.list()).rejects.toMatchObject({ code: 'project-missing' });
  ws.root = `${ws.base}/moved`;
  ws.project = await addProject(ws.ctx, ws.root);
  expect(ws.project.id).toBe(id);
  await ws.undo();
  expect(ws.read('skills/a/SKILL.md')).toBe('two');
});

it('relinks on request a project that nothing identifies', async () => {
  const ws = await rolledBack({ git: false });
  await expect(relinkProject(ws.ctx, ws.project.id, ws.base)).rejects.toMatchObject({ code: 'project-not-missing' });
  copyAway(ws, `${ws.base}/moved`);
  ws.project = await relinkProject(ws.ctx, ws.project.id, `${ws.base}/moved`);
  expect((await ws.timeline('a')).events).toHaveLength(1);
});

it('keeps a second clone apart while the first is there', async () => {
  const ws = await rolledBack();
  ws.git('clone', '-q', '.', '../clone');
  expect((await addProject(ws.ctx, `${ws.base}/clone`)).id).not.toBe(ws.project.id);
});

it('brings a removed project back with its history, and cannot remove Personal', async () => {
  const ws = await rolledBack();
  removeProject(ws.ctx, ws.project.id);
  expect(listProjects(ws.ctx).map((project) => project.id)).toEqual(['personal']);
  expect(ws.entries((await addProject(ws.ctx, '~/../project/')).id)).toHaveLength(2);
  expect(() => removeProject(ws.ctx, 'personal')).toThrow('project-not-found');
});

it('refuses what is not a folder', async () => {
  const ws = await workspace();
  await expect(addProject(ws.ctx, 'relative')).rejects.toMatchObject({ code: 'path-not-absolute' });
  await expect(addProject(ws.ctx, `${ws.home}/.gitconfig`)).rejects.toMatchObject({ code: 'not-a-folder' });
});

it('finds the project around a subfolder, and Personal in the home folder', async () => {
  const ws = await rolledBack();
  expect((await projectAround(ws.ctx, ws.at('skills/a'), [])).id).toBe(ws.project.id);
  expect((await projectAround(ws.ctx, ws.home, [])).id).toBe('personal');
  expect(fs.statSync(ws.ctx.dataDir).mode & 0o777).toBe(0o700);
});
