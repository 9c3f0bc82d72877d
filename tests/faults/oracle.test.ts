import { expect, it } from 'vitest';
import { sha } from '../support/scratch';
import { inventory } from './campaign/inventory';
import { chainFaults, differences, losses, obstacles, omissions } from './campaign/oracle';
import { must } from './campaign/site';
import { newSite } from './support';

it('finds every sort of loss', async () => {
  const site = await newSite();
  site.write({ 'CLAUDE.md': 'staged', '.env': 'ignored' });
  site.git('add', 'CLAUDE.md');
  site.write({ 'CLAUDE.md': 'unstaged' });
  const before = inventory(site);
  expect([...losses(site, before, before), ...differences(before, before)]).toEqual([]);
  site.git('reset', '-q', '--hard', 'HEAD~1');
  site.write({ '.env': null });
  site.graph.db.exec('DELETE FROM relationships');
  site.graph.put([{ ...site.graph.all().find(({ id }) => id === 'note'), content: 'Overwritten' }]);
  const now = inventory(site);
  expect(losses(site, before, now)).toEqual(
    expect.arrayContaining([
      'lost file .env',
      'lost file CLAUDE.md',
      expect.stringMatching(/^lost staged .*CLAUDE.md/),
      expect.stringMatching(/^lost commit .*main/),
      'lost rule sqlite note',
    ]),
  );
  expect(differences(before, now)).toEqual(
    expect.arrayContaining(['.env', 'index', 'refs', 'memories'].map((part) => `not put back: ${part}`)),
  );
});

it('takes a copy for kept only while it is whole and something leads to it', async () => {
  const site = await newSite();
  site.write({ 'draft.txt': 'only here' });
  const before = inventory(site);
  const { operation } = await must(site, 'checkpoint', 'save', 'draft.txt');
  const lost = () => losses(site, before, inventory(site));
  const setStatus = (status) => site.rows('UPDATE operations SET status = ? WHERE id = ?', status, operation);
  expect(lost()).toEqual([]);
  setStatus('planned');
  expect([lost(), chainFaults(site)]).toEqual([['lost file draft.txt'], ['the journal and the chain disagree']]);
  setStatus('done');
  site.rows("UPDATE contents SET bytes = x'00' WHERE hash = ?", sha('only here'));
  expect(lost()).toEqual(['lost file draft.txt']);
});

it('finds a change that is half made, a broken chain, and what is left in the way', async () => {
  const site = await newSite();
  const { operation } = await must(site, 'checkpoint', 'revert', site.advance());
  const plan = JSON.parse(site.rows('SELECT plan FROM operations WHERE id = ?', operation)[0].plan);
  const verdict = (now = inventory(site)) => [
    ...omissions(site, plan, now),
    ...chainFaults(site),
    ...obstacles(site, now),
  ];
  expect(verdict()).toEqual([]);
  const { footprint } = plan.steps.find(({ kind }) => kind === 'worktree');
  site.write({ [footprint.changed.at(-1)]: 'half', '.git/index.lock': '', 'log.jsonl': '{"cut' });
  site.rows("UPDATE audit_entries SET record = replace(record, 'Test User', 'Someone') WHERE seq = 1");
  site.rows("UPDATE audit_entries SET hash = 'other' WHERE seq = 2");
  expect(verdict()).toEqual([
    'not done: worktree refs/heads/main',
    'broken chain at 1',
    'broken chain at 2',
    'the chain lacks its anchor',
    'left behind: index.lock',
    'half a line in log.jsonl',
  ]);
});
