import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { sha } from '../../support/scratch';
import { litterIn } from './inventory';

// The judge. It imports nothing of the product, and each check returns what it found wrong.

const blobId = (bytes) => createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
const same = (a, b) => (a && b ? a.bytes.equals(b.bytes) && a.executable === b.executable : a === b);

/** A row in the store is not enough: a version, a capture, or an operation that can be taken back must lead to it. */
function isOffered(site, bytes) {
  const hash = sha(bytes);
  const [stored] = site.rows('SELECT hex(bytes) AS hex FROM contents WHERE hash = ?', hash);
  if (!stored || !Buffer.from(stored.hex, 'hex').equals(bytes)) return false;
  const leads = `SELECT 1 FROM saved_versions WHERE instr(tree, ?1) UNION ALL SELECT 1 FROM captures WHERE instr(tree, ?1)
    UNION ALL SELECT 1 FROM operations WHERE instr(plan, ?1)
      AND (status IN ('done', 'running', 'interrupted') OR json_extract(plan, '$.stranded')) LIMIT 1`;
  return site.rows(leads, hash).length > 0;
}

function isRescued(site, bytes) {
  const folder = path.join(site.dataDir, 'rescued');
  return (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [])
    .map((name) => path.join(folder, name))
    .some((file) => fs.statSync(file).isFile() && fs.readFileSync(file).equals(bytes));
}

/** A version of a rule may be switched off, and nothing else about it may change. */
function essenceOf(content) {
  if (!content?.startsWith('{')) return content;
  const { rule, version, priority, category, rule_group_id } = JSON.parse(content);
  return JSON.stringify([rule, version, priority, category, rule_group_id]);
}

/** What `before` had that is neither in place nor within reach. Reflogs do not count, because they expire. */
export function losses(site, before, now) {
  let reachable = null;
  const inGit = (id) => {
    // An unfinished operation holds what it took out of the index until it is recovered.
    const held = site
      .rows(`SELECT plan FROM operations WHERE status IN ('running', 'interrupted')`)
      .flatMap(({ plan }) => JSON.parse(plan).steps.flatMap((step) => step.anchor ?? []));
    reachable ??= new Set(
      site.lines('rev-list', '--objects', '--no-object-names', '--all', '--indexed-objects', ...held),
    );
    return reachable.has(id);
  };
  const isKept = (name, bytes) => {
    const present = now.files.get(name)?.bytes;
    if (present?.equals(bytes) || (name.endsWith('.jsonl') && present?.indexOf(bytes) === 0)) return true;
    return isOffered(site, bytes) || inGit(blobId(bytes)) || isRescued(site, bytes);
  };
  const [index, refs] = [new Set(now.index), new Set(now.refs)];
  const commitOf = (ref) => site.git('rev-parse', `${ref.split(' ')[0]}^{commit}`);
  return [
    ...[...before.files].filter(([name, { bytes }]) => !isKept(name, bytes)).map(([name]) => `lost file ${name}`),
    ...before.index
      .filter((line) => !index.has(line) && !inGit(line.split(' ')[1]))
      .map((line) => `lost staged ${line}`),
    ...before.refs.filter((ref) => !refs.has(ref) && !inGit(commitOf(ref))).map((ref) => `lost commit ${ref}`),
    ...[...before.memories]
      .filter(([id, content]) => essenceOf(now.memories.get(id)) !== essenceOf(content))
      .map(([id]) => `lost rule ${id}`),
  ];
}

export function changedFiles(before, now) {
  const names = new Set([...before.files.keys(), ...now.files.keys()]);
  return [...names].filter((name) => !same(before.files.get(name), now.files.get(name)));
}

/** For a change that was refused or taken back. `spared` are the files that someone edited meanwhile. */
export function differences(before, now, spared = []) {
  const text = (value) => JSON.stringify(value instanceof Map ? [...value].sort() : value);
  return [
    ...changedFiles(before, now).filter((name) => !spared.includes(name)),
    ...['index', 'refs', 'head', 'memories'].filter((part) => text(before[part]) !== text(now[part])),
  ].map((name) => `not put back: ${name}`);
}

/** For a change that is done: all that its journal entry promised is there. */
export function omissions(site, { steps, id }, now, spared = []) {
  const holds = ({ path: name }, state) =>
    spared.includes(name) || (now.files.has(name) ? sha(now.files.get(name).bytes) : undefined) === state?.hash;
  const written = [
    ...spared,
    ...steps.flatMap((step) => [step, ...(step.placed?.files ?? [])].map((each) => each.path)),
  ];
  const isDone = {
    file: (step) => holds(step, step.after),
    'log-line': (step) => site.read(step.path).split(`"entryId":"${id}"`).length === 2,
    'json-merge': (step) => site.read(path.join(site.home, step.path)).split(id).length === 2,
    ref: (step) => (site.lines('for-each-ref', '--format=%(objectname)', step.path)[0] ?? null) === step.after,
    head: (step) => now.head.trim().endsWith(step.after),
    'rule-store': (step) =>
      step.add.every((each) => now.memories.get(`${step.store.kind} ${each.id}`) === each.content),
    worktree({ to, footprint, placed }) {
      const touched = [...footprint.added, ...footprint.removed, ...footprint.changed];
      const dirty = site.git('--no-optional-locks', 'diff', '--name-only', '--no-renames', '-z', 'HEAD').split('\0');
      return (
        site.git('rev-parse', 'HEAD') === to &&
        placed.files.every((file) => holds(file, file.state)) &&
        !dirty.some((name) => touched.includes(name) && !written.includes(name))
      );
    },
  };
  return steps.filter((step) => !isDone[step.kind](step)).map((step) => `not done: ${step.kind} ${step.path}`);
}

/** Recomputes the audit chain, and holds it against its anchor and the journal. */
export function chainFaults(site) {
  const entries = site.rows(`SELECT seq, record, hash, project_id FROM audit_entries
    JOIN audit_chains ON audit_chains.id = chain_id WHERE source = 'own' ORDER BY seq`);
  const faults = entries
    .filter(({ seq, record, hash }, at) => seq !== at + 1 || hash !== sha(`${entries[at - 1]?.hash ?? ''}\n${record}`))
    .map(({ seq }) => `broken chain at ${seq}`);
  const [count, head] = site.read(`${site.dataDir}/anchors/${entries[0].project_id}`).trim().split(' ');
  if (entries[count - 1]?.hash !== head) faults.push('the chain lacks its anchor');
  const recorded = entries.map(({ record }) => JSON.parse(record)).filter(({ outcome }) => outcome === 'done');
  const done = site.rows(`SELECT id FROM operations WHERE status = 'done'`).map(({ id }) => id);
  if (String(recorded.map(({ operation }) => operation).sort()) !== String(done.sort()))
    faults.push('the journal and the chain disagree');
  return faults;
}

/** What would hold up or trouble the next operation. */
export function obstacles(site, now) {
  const isTorn = ([name, { bytes }]) => name.endsWith('.jsonl') && bytes.length > 0 && bytes.at(-1) !== 0x0a;
  return [
    ...site.rows(`SELECT id FROM operations WHERE status IN ('running', 'interrupted')`).map(() => 'unfinished'),
    ...litterIn(site, now).map((name) => `left behind: ${name}`),
    ...[...now.files].filter(isTorn).map(([name]) => `half a line in ${name}`),
  ];
}
