import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CHECKOUT } from '../../support/scratch';
import { killer } from './kill';
import { launch } from './launch';

// A fault runs one command under it and then lifts it. An error must match `names`.

const PAGE = 4096;
const NOBODY = { uid: 65534, gid: 65534 };
const TMPFS = ['-t', 'tmpfs', '-o', 'size=64m', 'tmpfs'];

function kill() {
  const strike = killer();
  return {
    possible: () => fs.existsSync('/proc/locks'),
    strike,
    run(site, kind, command) {
      const windows = command.input ? ['database'] : ['life', 'lock', 'lock', ...Array(7).fill('journal')];
      return strike(site, kind, command, site.random.pick(windows));
    },
  };
}

function canMount() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'backstep-mount-'));
  const mounted = spawnSync('mount', [...TMPFS, folder]).status === 0;
  if (mounted) execFileSync('umount', [folder]);
  fs.rmdirSync(folder);
  return mounted;
}

/** A real file system, filled to within a random number of pages. */
function fullDisk(move, mostPages) {
  const diskOf = (site) => path.join(site.base, 'disk');
  return {
    possible: canMount,
    names: /no space left|disk is full|out of diskspace|disk has room|is full/i,
    place(site) {
      fs.mkdirSync(diskOf(site));
      execFileSync('mount', [...TMPFS, diskOf(site)]);
      const folder = path.join(diskOf(site), 'folder');
      fs.mkdirSync(folder);
      move(site, folder);
    },
    leave: (site) => execFileSync('umount', ['--lazy', diskOf(site)]),
    async run(site, _, command) {
      const filler = path.join(diskOf(site), 'filler');
      if (site.dataDir.startsWith(diskOf(site))) site.rows('PRAGMA wal_checkpoint(TRUNCATE)');
      const left = Math.floor(site.random.next() ** 2 * mostPages);
      fs.writeFileSync(filler, Buffer.alloc((fs.statfsSync(diskOf(site)).bavail - left) * PAGE));
      return launch(site, command).finally(() => fs.rmSync(filler));
    },
  };
}

const PROTECTED = [
  ...['.', 'src/api', 'src/web', 'drafts', 'CLAUDE.md', '.autopilot', '.skill-compass', '.claude', '.claude/skills'],
  ...['.claude/agents', '.git', '.git/objects', '.git/refs', '../home/.claude', '../home/.memorygraph'],
  ...['../home/.backstep/anchors', '../home/.backstep/backstep.db'],
];

/** Root may write anything, so under root the product runs as nobody. */
function readOnly() {
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  return {
    possible: () => spawnSync(process.execPath, ['--check', `${CHECKOUT}/bin/backstep.js`], user).status === 0,
    names: /permission denied|insufficient permission|readonly database|not permitted/i,
    async run(site, _, command) {
      if (user) execFileSync('chown', ['-R', `${user.uid}:${user.gid}`, site.base]);
      const chosen = site.random.shuffled(PROTECTED.filter(site.exists)).slice(0, 2);
      execFileSync('chmod', [...(site.random.chance(0.7) ? ['-R'] : []), 'a-w', ...chosen.map(site.at)]);
      return launch({ ...site, user }, command).finally(() => execFileSync('chmod', ['-R', 'u+w', site.base]));
    },
  };
}

function staleGitLock() {
  return {
    possible: () => true,
    names: /\.lock/,
    async run(site, _, command) {
      site.git('pack-refs', '--all');
      const branch = site.git('symbolic-ref', 'HEAD');
      const lock = `.git/${site.random.pick(['index', 'HEAD', branch, 'packed-refs'])}.lock`;
      site.write({ [lock]: '' });
      if (site.random.chance(0.5)) fs.utimesSync(site.at(lock), 0, 0);
      // Removing it fails if Backstep has taken a lock that was not its own.
      return launch(site, command).finally(() => fs.rmSync(site.at(lock)));
    },
  };
}

export const FAULTS = {
  kill,
  'full-project': () => fullDisk((site, root) => Object.assign(site, { root }), 30),
  'full-home': () => fullDisk((site, folder) => Object.assign(site.env, { BACKSTEP_HOME: folder }), 120),
  'read-only': readOnly,
  'git-lock': staleGitLock,
};
