import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { inventory } from './inventory';
import { launch } from './launch';
import { chainFaults, changedFiles, differences, losses, obstacles, omissions } from './oracle';

/** Refusals of a random command that makes no sense in the project as it is. Any other error is a finding. */
const POINTLESS = /^(nothing-to-|no-effect|conflicts|already-|single-version|not-an-ancestor|undo-other-branch)/;

/** Installing the hook adds this, and an undo leaves it, since the clone's other work trees may rely on it by then. */
const SETTINGS_IGNORED = '\n**/.claude/settings.local.json\n';

const latest = (site) =>
  site.rows('SELECT id, status, plan FROM operations WHERE position NOT NULL ORDER BY position DESC LIMIT 1')[0];
const isUnfinished = (site) => ['running', 'interrupted'].includes(latest(site).status);

const gitLocks = (site) =>
  [
    ...fs.readdirSync(site.at('.git')),
    ...fs.readdirSync(site.at('.git/refs'), { recursive: true }).map((name) => `refs/${name}`),
  ].filter((name) => name.endsWith('.lock'));

/** Someone edits a file of the interrupted change, before anyone has noticed. */
function editSince(site, before) {
  const { steps } = JSON.parse(latest(site).plan);
  const targets = steps.flatMap((step) => (step.kind === 'file' ? step.path : (step.footprint?.changed ?? [])));
  const name = site.random.pick(targets.filter((each) => before.files.has(each) && !each.startsWith('.skill-compass')));
  if (!name) return new Map();
  const bytes = Buffer.from(site.text());
  site.write({ [name]: bytes });
  return new Map([[name, { bytes }]]);
}

/** Does what a user would: finishes or goes back, and removes a lock of a dead git when an error names it. */
async function recover(site, fault, count) {
  for (let tries = 0; isUnfinished(site); tries++) {
    const direction = site.random.pick(['finish', 'back']);
    const command = { args: ['recover', `--${direction}`] };
    const doomed = fault.strike && tries < 3 && site.random.chance(0.35);
    const { signal, error, inside, family } = await (doomed
      ? fault.strike(site, `recover ${latest(site).plan.includes('"worktree"')}`, command, 'lock')
      : launch(site, command));
    site.gitKilled ||= signal && family;
    const lock = site.gitKilled && gitLocks(site).find((name) => error?.message.includes(`.git/${name}`));
    if (signal) count(inside ? 'kills during a recovery' : 'kills after a recovery');
    else if (lock) {
      fs.rmSync(site.at(`.git/${lock}`));
      count('locks of a killed git, named by recovery and removed by hand');
    } else if (error && error.code !== 'nothing-to-recover') return [`recover --${direction}: ${error.message}`];
    else count(`recovered with ${direction}`);
  }
  return [];
}

/** A git that outlived the kill lets go of its locks by itself. One that was killed cannot. */
async function outwaitGit(site, count) {
  for (let tries = 0; tries < 100 && gitLocks(site).length > 0; tries++) await sleep(20);
  for (const name of site.gitKilled ? gitLocks(site).filter((each) => each !== 'index.lock') : []) {
    fs.rmSync(site.at(`.git/${name}`));
    count('locks of a killed git, left over and removed by hand');
  }
}

function landing({ signal, error }, operation, command) {
  if (!signal) return error ? 'stopped with an error that names the cause' : 'ran to the end';
  if (command.input) return 'killed in a capture';
  if (!operation) return 'killed before the journal';
  return operation.status === 'done' ? 'killed after the audit entry' : 'killed in mid-operation';
}

/** One command under the fault, its recovery, and the oracle's verdict on both. */
export async function round(site, fault, kind, command, count) {
  const [before, previous] = [inventory(site), latest(site).id];
  const result = await fault.run(site, kind, command);
  site.gitKilled = result.signal && result.family;
  const started = () => (latest(site).id === previous ? undefined : latest(site));
  const { error } = result;
  if (POINTLESS.test(error?.code)) return { pointless: error.code, faults: differences(before, inventory(site)) };

  const faults =
    error && !fault.names?.test(`${error.message} ${error.hint}`) ? [`unclear: ${JSON.stringify(error)}`] : [];
  count(landing(result, started(), command));
  if (error) count(`error ${error.code ?? 'from the hook'}`);
  if (site.gitKilled) count('kills that took git too');
  let edits = new Map();
  if (isUnfinished(site)) {
    if (!result.signal) count('left for recovery');
    // Looking takes time, in which a git that outlived the kill would end. So most recoveries start at once.
    if (site.random.chance(0.3)) {
      await sleep(200);
      faults.push(...losses(site, before, inventory(site)).map((loss) => `before recovery, ${loss}`));
      edits = editSince(site, before);
      if (edits.size > 0) count('edits between the fault and the recovery');
      if ((await site.cli('skill', 'list')).error) faults.push('the skills cannot be listed');
      if (!isUnfinished(site)) count('completed unasked');
    }
    faults.push(...(await recover(site, fault, count)));
  }
  await outwaitGit(site, count);

  const [now, operation, spared] = [inventory(site), started(), [...edits.keys()]];
  const plan = operation?.status === 'done' ? JSON.parse(operation.plan) : undefined;
  const overwritten = [...before.files].filter(([name]) => !edits.has(name));
  faults.push(
    ...losses(site, { ...before, files: new Map([...overwritten, ...edits]) }, now),
    ...(plan ? omissions(site, plan, now, spared) : differences(before, now, spared)),
    ...chainFaults(site),
    ...obstacles(site, now),
  );
  if (!result.signal && !error && !command.input && !plan) faults.push('success was reported for nothing');
  if (plan && command.restores) {
    // Histories only go forward, and a list of rules is written afresh.
    const forward = /^\.skill-compass|\.autopilot|autopilot\/history\.json$|behavior\.md$/;
    const isMeantToStay = (name) =>
      name === '.git/info/exclude' && site.read(name) === command.restores.files.get(name).bytes + SETTINGS_IGNORED;
    const wrong = changedFiles(command.restores, now).filter(
      (name) => !forward.test(name) && !edits.has(name) && !isMeantToStay(name),
    );
    faults.push(...wrong.map((name) => `not undone: ${name}`));
    count('undos compared with the files from before');
  }
  return { faults, undo: plan?.undoable && edits.size === 0 && { args: ['undo', plan.id], restores: before } };
}
