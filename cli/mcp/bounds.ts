/** Clients refuse or cut a result of much more than this many characters. */
export const MOST_CHARACTERS = 40_000;

/** As JSON that fits. The longest lists and texts are cut first, and `truncated` names the keys of those that were. */
export function fitted(value: object, most = MOST_CHARACTERS): string {
  const truncated = new Set<string>();
  const cut = (key: string, each: unknown): unknown => {
    const limit = Math.ceil(typeof each === 'string' ? most : 2 * Math.sqrt(most));
    if (!(typeof each === 'string' || Array.isArray(each)) || each.length <= limit) return each;
    truncated.add(key);
    return each.slice(0, limit);
  };
  const kept = JSON.stringify(value, cut);
  const json = truncated.size > 0 ? JSON.stringify({ ...JSON.parse(kept), truncated: [...truncated] }) : kept;
  return json.length <= MOST_CHARACTERS || most === 0 ? json : fitted(value, Math.floor(most * 0.7));
}
