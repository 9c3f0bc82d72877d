const VERSION = /^(\d{1,9})\.(\d{1,9})\.(\d{1,9})(?:-evo\.(\d{1,9}))?$/;

export const FIRST_VERSION = '1.0.0';

export function isVersionName(name: string): boolean {
  return VERSION.test(name);
}

/** One past the highest, never one past the current: after a rollback that would overwrite a later version. */
export function nextVersion(taken: Iterable<string>): string {
  const numbers = [...taken].flatMap((name) => {
    const match = VERSION.exec(name.toLowerCase());
    return match ? [match.slice(1).map((part) => Number(part ?? 0))] : [];
  });
  const highest = numbers.sort((a, b) => a.map((part, at) => part - (b[at] ?? 0)).find(Boolean) ?? 0).at(-1);
  return highest ? `${highest.slice(0, 3).join('.')}-evo.${(highest[3] ?? 0) + 1}` : FIRST_VERSION;
}
