export interface Searchable {
  group: string;
  name: string;
  detail?: string | undefined;
}

/** So that a large group leaves room for the others, and the list stays short enough to draw at every keystroke. */
const MOST = { inAll: 48, inGroup: 8 };

/** Without case, accents or full-width forms. */
function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** Every word must be in an item's name, detail or group. The groups, and the items in each, come best first. */
export function searcher<T extends Searchable>(items: T[]): (query: string) => { items: T[]; total: number } {
  const index = items.map((item) => ({
    item,
    name: fold(item.name),
    all: fold(`${item.name}\n${item.detail ?? ''}\n${item.group}`),
  }));
  return (query) => {
    const text = fold(query).trim();
    const words = text.split(/\s+/);
    const rankOf = (name: string): number =>
      [
        name === text,
        name.startsWith(text),
        name.includes(text),
        words.every((word) => name.includes(word)),
        true,
      ].indexOf(true);
    const found = index
      .filter(({ all }) => words.every((word) => all.includes(word)))
      .map(({ item, name }) => ({ item, rank: rankOf(name) }))
      .sort((a, b) => a.rank - b.rank);
    const groups = [...Map.groupBy(found, ({ item }) => item.group).values()];
    const most = Math.max(MOST.inGroup, MOST.inAll / groups.length);
    return { items: groups.flatMap((group) => group.slice(0, most).map(({ item }) => item)), total: found.length };
  };
}
