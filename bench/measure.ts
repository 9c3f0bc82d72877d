const RUNS = 7;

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

/** For work that several groups need: it is done when the first asks. */
export function lazy<T>(work: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= work();
    return result;
  };
}
