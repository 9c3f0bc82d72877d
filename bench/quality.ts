import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { splitFields } from '@/lib/files/frontmatter';
import { relativeTo } from '@/lib/files/paths';
import { mentionedPaths } from '@/lib/history/references';
import { parseSkill } from '@/lib/scoring/checks/document';
import { isStep } from '@/lib/scoring/checks/functional';
import { inspect } from '@/lib/scoring/checks/inspect';
import { entryBytes, readText } from '@/lib/scoring/checks/text';
import { type Dimension, isSerious, scoreFrom } from '@/lib/scoring/dimensions';
import type { Finding, SkillContent } from '@/lib/scoring/finding';
import { PLANTED, planted, withMain } from '@/tests/scoring/checks/planted';

interface Measured {
  folder: string;
  content: SkillContent;
  findings: Finding[];
  ms: number;
}

const ENTRY = 'SKILL.md';
/** How many skills each planted problem goes into. */
const HOSTS = 20;
const SCORED: Dimension[] = ['structure', 'trigger', 'security', 'functional'];

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return ['.git', 'node_modules'].includes(entry.name) ? [] : filesUnder(file);
    return entry.isFile() ? [file] : [];
  });
}

/** Collections keep copies of a skill for several agents. Each main file counts once. */
async function measure(roots: string[]): Promise<Measured[]> {
  const mains = roots.flatMap(filesUnder).filter((file) => path.basename(file) === ENTRY);
  const distinct = new Map(mains.map((file) => [readFileSync(file, 'utf8'), path.dirname(file)]));
  const skills: Measured[] = [];
  for (const folder of distinct.values()) {
    const read = (file: string) => ({ name: relativeTo(folder, file), bytes: readFileSync(file), link: false });
    const content = { folder: path.basename(folder), entry: ENTRY, files: filesUnder(folder).map(read), others: [] };
    const start = performance.now();
    const { findings } = await inspect(content);
    skills.push({ folder, content, findings, ms: performance.now() - start });
  }
  return skills;
}

function share(count: number, total: number): string {
  return `${count} of ${total} (${total ? ((100 * count) / total).toFixed(1) : 0}%)`;
}

function percentiles(values: number[]): string {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (part: number) => Number(sorted[Math.floor(part * (sorted.length - 1))]?.toFixed(1));
  return `${at(0.1)}, ${at(0.5)}, ${at(0.9)} at the 10th, 50th and 90th percentile`;
}

/** Caught means a new finding that is high or critical; for permissions, medium counts too, as in the rubric. */
async function plantedRows(skills: Measured[]): Promise<void> {
  const hosts = skills.filter((_, at) => at % Math.ceil(skills.length / HOSTS) === 0);
  for (const [kind, plants] of Object.entries(PLANTED)) {
    const counts = (finding: Finding) =>
      isSerious(finding) || (kind === 'permissions' && finding.severity === 'medium');
    let caught = 0;
    for (const plant of plants)
      for (const { content, findings, folder } of hosts) {
        const after = await inspect(planted(content, plant));
        if (after.findings.some((found) => counts(found) && !findings.some(({ key }) => key === found.key))) caught++;
        else if (values.list) console.log(`  missed in ${folder}: ${JSON.stringify(plant)}`);
      }
    console.log(`Planted ${kind}, ${plants.length} phrasings, caught: ${share(caught, plants.length * hosts.length)}`);
  }
}

function withoutDescription(content: SkillContent): SkillContent | null {
  const { block, body, description } = parseSkill(readText(entryBytes(content)));
  const kept = splitFields(block ?? '').filter((field) => !field.startsWith('description:'));
  return description ? withMain(content, () => `---\n${kept.join('\n')}\n---\n${body}`) : null;
}

function withoutSteps(content: SkillContent): SkillContent | null {
  const text = readText(entryBytes(content));
  const steps = parseSkill(text).blocks.filter(isStep);
  const kept = text.split('\n').filter((_, at) => !steps.some(({ line, last }) => at + 1 >= line && at < last));
  return steps.length >= 2 ? withMain(content, () => kept.join('\n')) : null;
}

function withoutFile(content: SkillContent): SkillContent | null {
  const mentioned = mentionedPaths(readText(entryBytes(content)));
  const gone = content.files.find(
    ({ name }) => name !== ENTRY && !/^licen[sc]e/i.test(name) && mentioned.includes(name),
  );
  return gone ? { ...content, files: content.files.filter((file) => file !== gone) } : null;
}

async function removalRow(skills: Measured[], what: string, remove: typeof withoutFile, dimension: Dimension) {
  let [lowered, tried] = [0, 0];
  for (const { content, findings, folder } of skills) {
    const less = remove(content);
    if (!less) continue;
    tried++;
    if (scoreFrom((await inspect(less)).findings, dimension) < scoreFrom(findings, dimension)) lowered++;
    else if (values.list) console.log(`  unmoved without ${what}: ${folder}`);
  }
  console.log(`Removing ${what} lowers ${dimension}: ${share(lowered, tried)}`);
}

const { values, positionals } = parseArgs({ options: { list: { type: 'boolean' } }, allowPositionals: true });
const skills = await measure(positionals.map((folder) => path.resolve(folder)));
if (!skills.length) throw new Error(`Name at least one folder that has a ${ENTRY} somewhere inside.`);

const flagged = skills.filter(({ findings }) => findings.some(isSerious));
console.log(`Skills with a high or critical finding: ${share(flagged.length, skills.length)}`);
for (const { folder, findings } of values.list ? flagged : [])
  for (const { severity, rule, file, line } of findings.filter(isSerious))
    console.log(`  ${severity} ${rule} ${path.join(folder, file)}:${line}`);
console.log(`Milliseconds a skill: ${percentiles(skills.map(({ ms }) => ms))}`);
for (const dimension of SCORED)
  console.log(`Score for ${dimension}: ${percentiles(skills.map(({ findings }) => scoreFrom(findings, dimension)))}`);
await plantedRows(skills);
await removalRow(skills, 'the description', withoutDescription, 'trigger');
await removalRow(skills, 'the steps', withoutSteps, 'functional');
await removalRow(skills, 'a file that it refers to', withoutFile, 'functional');
