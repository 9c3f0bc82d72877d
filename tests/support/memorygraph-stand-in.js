// Stands in for the `memorygraph` command, on a JSON file. Like the real one, its import overwrites by id, repeats
// links, and exits 0 when it has skipped something. The file's `fault` makes it misbehave.
import fs from 'node:fs';

const [file, verb, , format, , target] = process.argv.slice(2);
const store = JSON.parse(fs.readFileSync(file, 'utf8'));
const { fault } = store;

if (format !== 'json' || fault === `${verb} fails`) {
  console.error('Connecting…\nthe back end is down');
  process.exit(1);
}
if (verb === 'export') fs.writeFileSync(target, JSON.stringify(store));
else {
  const { memories, relationships } = JSON.parse(fs.readFileSync(target, 'utf8'));
  const stored = ['skips', 'is killed'].includes(fault) ? memories.slice(0, 1) : memories;
  const ids = new Set(stored.map((memory) => memory.id));
  store.memories = [...store.memories.filter((memory) => !ids.has(memory.id)), ...stored];
  if (fault !== 'is killed') store.relationships.push(...relationships);
  fs.writeFileSync(file, JSON.stringify({ ...store, fault: fault === 'is killed' ? undefined : fault }));
  if (fault === 'is killed') process.kill(process.ppid, 'SIGKILL');
}
