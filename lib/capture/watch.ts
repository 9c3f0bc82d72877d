import type { Context } from '../context';
import { isMissing, listProjects } from '../projects/registry';
import { keepWithinSize } from './retention';
import { watchProject } from './watch-project';

const PROJECTS_MS = 2000;
const RETENTION_MS = 10 * 60_000;

/** Captures the changes in every project, those added later too, until the returned function is called. */
export function watchProjects(ctx: Context, onError: (error: unknown) => void): () => Promise<void> {
  const watched = new Map<string, () => Promise<void>>();
  const follow = async (): Promise<void> => {
    const present = listProjects(ctx).filter((project) => !isMissing(project));
    const projects = new Map(present.map((project) => [`${project.id} ${project.root}`, project]));
    for (const [key, project] of projects) if (!watched.has(key)) watched.set(key, watchProject(ctx, project, onError));
    for (const [key, stop] of watched) if (!projects.has(key) && watched.delete(key)) await stop();
  };
  const timers = [
    setInterval(() => follow().catch(onError), PROJECTS_MS).unref(),
    setInterval(() => keepWithinSize(ctx).catch(onError), RETENTION_MS).unref(),
  ];
  follow().catch(onError);
  return async () => {
    for (const timer of timers) clearInterval(timer);
    await Promise.all([...watched.values()].map((stop) => stop()));
  };
}
