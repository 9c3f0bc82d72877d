import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from './launch';

// Nothing in the product helps: the kill is aimed by what /proc and the journal show from outside.

function holdsLock(pid, file) {
  const { ino } = fs.statSync(file);
  return new RegExp(` ${pid} \\w+:\\w+:${ino} `).test(fs.readFileSync('/proc/locks', 'utf8'));
}

/** The stretches of a process's life in which a kill can be aimed. */
const WINDOWS = {
  life: () => true,
  database: (site, pid) => holdsLock(pid, `${site.dataDir}/backstep.db`),
  lock: (site, pid) => holdsLock(pid, `${site.dataDir}/operation.lock`),
  journal: (site) => site.rows(`SELECT 1 FROM operations WHERE status = 'running'`).length > 0,
};

function unlessGone(work) {
  try {
    return work();
  } catch (error) {
    if (!['ESRCH', 'ENOENT'].includes(error.code)) throw error;
  }
}

/** Kills the git programs that it started too, as the end of a container would. */
function killFamily(pid) {
  unlessGone(() => process.kill(pid, 'SIGSTOP'));
  const children = unlessGone(() => fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')) ?? '';
  for (const child of children.match(/\d+/g) ?? []) killFamily(Number(child));
  unlessGone(() => process.kill(pid, 'SIGKILL'));
}

/** Learns how long each window lasts for each kind of command, and kills at a uniformly random time within it. */
export function killer() {
  const lengths = new Map();
  return async (site, kind, command, window) => {
    const key = `${kind} ${window}`;
    const [share, family] = [site.random.next(), site.random.chance(0.3)];
    const length = lengths.get(key) ?? { life: 300, database: 100, lock: 50, journal: 25 }[window];
    let inside = false;
    const result = await launch(site, command, async (child, isRunning) => {
      const isOpen = () => isRunning() && WINDOWS[window](site, child.pid);
      while (isRunning() && !isOpen()) await sleep(1);
      if (!isRunning()) return;
      const opened = performance.now();
      while (isOpen() && performance.now() - opened < share * length) await sleep(1);
      inside = isOpen();
      // Growing after each hit keeps the window's last moments within reach.
      lengths.set(key, inside ? length * 1.3 : Math.max(performance.now() - opened, length / 2));
      if (!isRunning()) return;
      if (family) killFamily(child.pid);
      else child.kill('SIGKILL');
    });
    return { ...result, inside, family };
  };
}
