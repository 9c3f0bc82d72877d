const RUNS = 7;

export interface Row {
  work: string;
  ours: number;
  floor?: number;
  /** The best peer's published figure, from another run: it gives the scale, not a ratio. */
  peer?: string;
  unit?: string;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of several runs, after one to warm up. `sample` returns milliseconds. */
export async function median(sample: (run: number) => Promise<number>, runs = RUNS): Promise<number> {
  const samples: number[] = [];
  for (let run = 0; run <= runs; run++) samples.push(await sample(run));
  return samples.slice(1).sort((a, b) => a - b)[Math.floor(runs / 2)] ?? Number.NaN;
}

export const TABLE_HEAD = '| Work | Backstep | Floor | Times the floor | Peer, as published |\n|---|--:|--:|--:|---|';

export function formatRow({ work, ours, floor, peer = '', unit = 'ms' }: Row): string {
  const figure = (value: number): string =>
    `${value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 })} ${unit}`;
  return `| ${work} | ${figure(ours)} | ${floor ? figure(floor) : ''} | ${floor ? (ours / floor).toFixed(1) : ''} | ${peer} |`;
}
