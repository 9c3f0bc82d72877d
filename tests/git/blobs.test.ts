import { expect, it } from 'vitest';
import { readBlobs, withBlobs } from '@/lib/git/blobs';
import { openContext } from '@/runtime/context';
import { scratch } from '../support/scratch';

it('answers one question after another, whatever a blob holds and however long it is', async () => {
  const space = scratch();
  const lacking = '1'.repeat(40);
  const texts = { empty: '', header: `${lacking} missing\n${lacking} blob 3\n`, long: 'line\n'.repeat(300_000) };
  space.commit(texts, 'Add');
  const ids = Object.keys(texts).map((name) => space.git('rev-parse', `HEAD:${name}`));
  await withBlobs(openContext(space.env, 'cli'), { root: space.root }, async (blobs) => {
    const sizes = await blobs.sizes([lacking, ...ids]);
    expect([...sizes]).toEqual(Object.values(texts).map((text, at) => [ids[at], text.length]));
    expect([...(await blobs.contents([...ids, lacking])).values()].map(String)).toEqual(Object.values(texts));
    expect((await blobs.sizes(Array(20_000).fill(ids[1]))).size).toBe(1);
  });
});

it('fails with what git said if it stops before the answer', async () => {
  const space = scratch({ git: false });
  await expect(readBlobs(openContext(space.env, 'cli'), { root: space.root }, ['1'.repeat(40)])).rejects.toMatchObject({
    code: 'git-failed',
    params: { cause: expect.stringContaining('not a git repository') },
  });
});
