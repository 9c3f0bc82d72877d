export interface Row {
  work: string;
  ours: number;
  floor?: number | undefined;
  /** Its figure is missing when the peer was not run. */
  peer?: [name: string, figure: number | undefined];
  /** How many times better than the peer, how many times the floor at most, or the largest figure allowed. */
  target?: { better: number } | { within: number } | { most: number };
  unit?: string;
}

export const TABLE_HEAD = '| Work | Backstep | Floor | Peer | Target | Result |\n|---|--:|--:|---|---|---|';

const number = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });

function judged({ ours, floor, peer, target, unit }: Row): [target: string, result: string] {
  const result = (ratio: number | undefined, met: boolean): string =>
    `${ratio ? `${ratio.toFixed(ratio < 2 ? 2 : 1)}×, ` : ''}${met ? 'met' : '**missed**'}`;
  if (!target) return ['', ''];
  if ('most' in target) return [`${target.most} ${unit} at most`, result(undefined, ours <= target.most)];
  if ('within' in target)
    return [`within ${target.within}× of the floor`, floor ? result(ours / floor, ours <= floor * target.within) : ''];
  const theirs = peer?.[1];
  return [`${target.better}× the peer`, theirs ? result(theirs / ours, theirs >= ours * target.better) : ''];
}

export function formatRow(row: Row): string {
  const { work, ours, floor, peer: [name, theirs] = [], unit = 'ms' } = row;
  const figure = (value: number | undefined): string => (value === undefined ? '' : `${number(value)} ${unit}`);
  const cells = [work, figure(ours), figure(floor), theirs ? `${name} ${figure(theirs)}` : '', ...judged(row)];
  return `| ${cells.join(' | ')} |`;
}
