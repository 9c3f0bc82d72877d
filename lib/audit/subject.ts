import type { BareEntry } from './read';

/** Each clone of a repository has a folder name of its own, so a repository goes by its name here. */
export function localName({ subject, projectId }: BareEntry, projects: Map<string, string>): string {
  return (['repository', 'project'].includes(subject.kind) && projects.get(projectId)) || subject.name;
}

/** The skills, rules and instruction files that an operation on a whole project changed. */
export function affectedIn({ affects }: BareEntry): string[] {
  return affects ? [...affects.skills, ...affects.rules] : [];
}
