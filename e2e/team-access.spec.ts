import { DOWNLOAD_NEEDS, TASK_NEEDS, VIEW_NEEDS } from '../app/_server/needs';
import { skillText } from '../tests/support/scratch';
import { expect } from './support';
import { addressOf, built, builtActions, PASSWORD, test } from './team-support';

/** Who may use what. Whatever the build has and this does not fails the test. */
const EXPECTED = {
  anyone: `page:/sign-in page:/join route:/api/health route:/api/account/[step]`,
  member: `page:/ page:/_not-found page:/_global-error`,
  auditor: `route:/api/p/[project]/events page: page:/overview page:/skills page:/skills/[skill] page:/skills/compare
    page:/skills/evaluate page:/skills/improve page:/files page:/files/[skill] page:/rules page:/rules/history
    page:/checkpoints page:/since page:/audit page:/settings
    view:shell view:skills view:skill view:skillScores view:versionScores view:comparison view:comparedFile
    view:evaluation view:repository view:commits view:commit view:points view:pointsFile view:backup view:files view:versions
    view:versionsFile view:alerts view:since view:rules view:rule view:ruleDiff view:ruleMoments view:rulesAt view:audit
    view:auditChoices view:auditReport view:auditEntry view:auditChanges view:auditFile view:integrity view:team
    view:gaps view:ruleFile view:overview view:health view:findSkills view:findRules view:findCheckpoints view:findActions
    download:pointsPatch download:versionsPatch download:comparedPatch download:rules download:rulePatch
    download:auditPatch download:auditCsv download:auditChain task:verifyChains action:remark action:setLanguage`,
  operator: `view:plan view:planFile view:proposal view:workbench download:planPatch download:draftFile task:upload
    task:uploadRules task:evaluate task:evaluateSide task:rewrite task:assess task:propose
    action:preview action:confirm action:recover action:claimManifest`,
  admin: `view:people view:sharePreview task:sync action:sharing action:confirmKey action:invite
    action:withdrawInvitation action:setRole action:acknowledge`,
  server: `view:model view:hook view:keptSize view:webhook action:followLink action:addProject action:relinkProject
    action:removeProject action:saveModel action:saveKeptSize action:setServerAdmin action:issueReset
    action:removePerson action:saveWebhook action:testWebhook`,
};
const LADDER = Object.keys(EXPECTED);
const NEEDS = new Map(LADDER.flatMap((need) => EXPECTED[need].split(/\s+/).map((name) => [name, need])));

/** No schema accepts it, so a write that is let in stops there and changes nothing. */
const NONSENSE = [[]];

/** Every way in, from the build. The compiler holds the three tables to the views, downloads and tasks that exist. */
function waysIn(project, query) {
  const ways = {};
  const tables = { view: VIEW_NEEDS, download: DOWNLOAD_NEEDS, task: TASK_NEEDS };
  for (const file of Object.keys(built('app-paths-manifest.json'))) {
    const kind = /\[(view|download|task)\]/.exec(file)?.[1];
    const pattern = file.replace(/^\/p\/\[project\]|\/\(\w+\)|\/(page|route)$/g, '');
    const names = kind ? Object.keys(tables[kind]) : [file === '/page' ? '/' : pattern];
    for (const name of names) {
      const address = addressOf(file, { project, step: 'offer', [kind]: name });
      const writes = kind === 'task' || file.includes('[step]');
      ways[`${kind ?? file.split('/').at(-1)}:${name}`] = (who) =>
        writes ? who.post(address, NONSENSE) : who.send(address + query);
    }
  }
  for (const name of Object.keys(builtActions()))
    ways[`action:${name.replace(/Action$/, '')}`] = (who) => who.callAction(name, project, NONSENSE);
  return ways;
}

async function answerTo(name, sent) {
  const response = await sent;
  const streams = response.headers.get('content-type') === 'text/event-stream';
  const body = streams ? String(await response.body.cancel()) : await response.text();
  const code = name.startsWith('page:') ? undefined : /"code":"([\w-]+)"/.exec(body)?.[1];
  if (response.status === 401 || response.headers.get('location')?.includes('/sign-in')) return ['signed out', body];
  if (code === 'project-not-found' || (response.status === 404 && !name.includes(':/_'))) return ['hidden', body];
  if (code === 'role-required') return ['refused', body];
  const reached = !/^(action|task):/.test(name) || code === 'invalid-request';
  return [reached ? 'let in' : `${response.status} ${code}`, body];
}

function expectedFor(standing, need) {
  if (LADDER.indexOf(standing) >= LADDER.indexOf(need)) return 'let in';
  return { anyone: 'signed out', member: 'hidden' }[standing] ?? 'refused';
}

test('tries every page, route, view, download, task and action as everyone', async ({ space, serveTeam }) => {
  space.commit({ 'skills/shown/SKILL.md': skillText('shown', 'One.') });
  space.write({
    '../unseen-project/skills/unseen-skill/SKILL.md': skillText('unseen-skill', 'One.'),
    [`${space.home}/.claude/skills/unseen-personal/SKILL.md`]: skillText('unseen-personal', 'One.'),
  });
  const server = await serveTeam();
  const { root, project, add } = await server.setUp();
  const other = await root.act('addProjectAction', project, space.at('../unseen-project'));
  space.cli('-C', '../unseen-project', 'skill', 'snapshot', 'unseen-skill', '--yes', '--reason', 'unseen-reason');
  const callers = {
    anyone: server.nobody,
    member: await add('unseen-person', 'admin', other),
    auditor: await add('auditor', 'auditor'),
    operator: await add('operator', 'operator'),
    admin: await add('admin', 'admin'),
    server: root,
  };
  const ways = waysIn(project, '?time=0');
  expect(Object.keys(ways).sort()).toEqual([...NEEDS.keys()].sort());

  const PRIVATE = /unseen-\w+|home\/\.backstep/;
  const seen = {};
  for (const [standing, who] of Object.entries(callers)) {
    const [found, expected] = [{}, {}];
    seen[standing] = '';
    for (const [name, call] of Object.entries(ways)) {
      const [verdict, body] = await answerTo(name, call(who));
      [found[name], expected[name]] = [verdict, expectedFor(standing, NEEDS.get(name))];
      seen[standing] += body;
    }
    expect(found, standing).toEqual(expected);
  }
  for (const word of ['unseen-project', 'unseen-personal', 'unseen-reason', 'unseen-person@', 'home/.backstep'])
    expect(seen.server.includes(word), word).toBe(true);
  for (const standing of ['anyone', 'auditor', 'operator', 'admin'])
    expect(PRIVATE.exec(seen[standing])?.[0], standing).toBeUndefined();

  // From a project of their own, with the other project's ids.
  const { entries } = (await root.view(other, 'audit')).value;
  const entry = entries.find(({ reason }) => reason === 'unseen-reason');
  const skill = entry.subject.id;
  const ids = { project: other, entry: entry.id, plan: entry.operation, skill, of: skill, a: skill, b: skill };
  for (const [name, call] of Object.entries(waysIn(project, `?${new URLSearchParams(ids)}`))) {
    if (!/^(view|download):/.test(name)) continue;
    expect(PRIVATE.exec((await answerTo(name, call(callers.admin)))[1])?.[0], name).toBeUndefined();
  }
  const review = { entry: entry.id, kind: 'review', text: '' };
  await expect(callers.admin.act('remarkAction', project, review)).rejects.toThrow('entry-not-found');
  expect((await callers.admin.view('personal', 'skills')).error.code).toBe('project-not-found');
});

test('takes no link token, no sign-up and no write from another site', async ({ space, serve, serveTeam }) => {
  const local = await serve();
  const bearer = { authorization: `Bearer ${local.token}` };
  for (const address of ['/sign-in', '/join', '/api/health'])
    expect((await fetch(local.origin + address, { headers: bearer })).status).toBe(404);
  await local.stop();

  const server = await serveTeam();
  const { root, project } = await server.setUp();
  const shell = `/api/p/${project}/shell`;
  expect((await server.nobody.send(`${shell}?token=${local.token}`, { headers: bearer })).status).toBe(401);
  const account = { name: 'New', email: 'new@example.com', password: PASSWORD };
  expect((await root.post('/api/auth/sign-up/email', account)).status).toBe(404);
  await expect(server.redeem(server.setup, 'second')).rejects.toThrow('422');
  for (const origin of ['https://other.example', 'null']) {
    expect((await root.post(`/api/p/${project}/tasks/verifyChains`, null, { origin })).status).toBe(403);
    expect((await server.signIn('root', PASSWORD, { origin })).status).toBe(403);
  }
  expect(await (await server.nobody.send('/api/health')).json()).toEqual({ ok: true });

  // Locked out by guesses that each claim another address, and let back in from the command line.
  const guess = (_, at) => server.signIn('root', 'a wrong password', { 'x-forwarded-for': `client-${at}` });
  const guesses = await Promise.all(Array.from({ length: 12 }, guess));
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
  expect((await server.signIn('root')).status).toBe(429);
  const again = await server.redeem(
    space.cli('reset-password', 'Root@example.com').url,
    'root',
    'another long password',
  );
  expect([(await again.send(shell)).status, (await root.send(shell)).status]).toEqual([200, 401]);
  expect((await server.signIn('root')).status).toBe(401);
  await again.post('/api/account/signOut', null);
  expect((await again.send(shell)).status).toBe(401);
});

test('ends an open event stream with the role, and with the account', async ({ serveTeam }) => {
  const { root, project, add } = await (await serveTeam()).setUp();
  const [ann, bob] = [await add('ann', 'auditor'), await add('bob', 'auditor')];
  const streams = await Promise.all([ann, bob].map((who) => who.send(`/api/p/${project}/events`)));
  await root.act('setRoleAction', project, { email: 'ann@example.com', role: null });
  await root.act('removePersonAction', project, 'bob@example.com');
  expect((await ann.view(project, 'skills')).error.code).toBe('project-not-found');
  expect((await bob.view(project, 'skills')).error.code).toBe('sign-in-required');
  for (const stream of streams) expect(await stream.text()).toMatch(/^data: \d.*data: ended\n\n$/s);
});
