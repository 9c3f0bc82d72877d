import { splitFrontmatter } from '../../../files/frontmatter';
import { MB } from '../../../limits';
import { SECURITY_COSTS } from '../../dimensions';
import type { SkillContent } from '../../finding';
import { lineOfField, type SkillDocument } from '../document';
import { type Block, parseBlocks } from '../markdown';
import type { Problem } from '../problem';
import { findSecrets } from '../secrets';
import { isReadable, lineFinder, readText } from '../text';
import { COMMAND_RISKS } from './commands';
import { hiddenRuns, withoutHidden } from './hidden';
import { LEAK_RISKS } from './leaks';
import { OVERRIDE_RISKS } from './overrides';
import { hasWorkingAddress, hostsIn, type Level } from './risk';
import { type Stance, type Surroundings, scriptJudge, stanceInMarkdown } from './stance';

const RISKS = [...COMMAND_RISKS, ...LEAK_RISKS, ...OVERRIDE_RISKS].map((risk) => ({
  ...risk,
  shape: new RegExp(risk.shape, 'gi'),
}));

/** Past either limit the scan stops and says so, because padding must not be a way to hide something. */
const SCANNED_BYTES = 16 * MB;
const JUDGED_MATCHES = 2000;
const REACH = 400;
/** Tests are full of invented passwords. */
const TEST_FILE = /(?:^|\/)(?:tests?|__tests__|fixtures)\/|[._](?:test|spec)\.\w+$|(?:^|\/)test_/;

interface Scan {
  problems: Problem[];
  /** The values found, for the caller to keep out of what it returns. */
  secrets: string[];
  matchesLeft: number;
}

function problem(level: Level, rest: Omit<Problem, 'cost' | 'severity'>): Problem {
  return { severity: level, cost: SECURITY_COSTS[level], ...rest };
}

export async function scanFolder(content: SkillContent, skill: SkillDocument): Promise<Omit<Scan, 'matchesLeft'>> {
  const scan: Scan = { problems: toolProblems(skill), secrets: [], matchesLeft: JUDGED_MATCHES };
  const rank = ({ name, bytes }: SkillContent['files'][number]) => (name === content.entry ? -1 : bytes.length);
  const files = content.files.filter(({ name, bytes, link }) => !link && isReadable(name, bytes));
  let bytesLeft = SCANNED_BYTES;
  for (const { name, bytes } of files.sort((a, b) => rank(a) - rank(b))) {
    bytesLeft -= bytes.length;
    if (bytesLeft >= 0) await scanFile(scan, name, readText(bytes), name === content.entry ? skill.blocks : null);
    if (bytesLeft < 0 || scan.matchesLeft < 0)
      scan.problems.push(problem('high', { rule: 'not-scanned', file: name, evidence: name }));
  }
  return scan;
}

function toolProblems(skill: SkillDocument): Problem[] {
  const declared = [skill.fields['allowed-tools']].flat().filter((tools) => typeof tools === 'string');
  const tools = declared.join(' ').match(/[^\s,()]+(?:\([^()]*\))?/g) ?? [];
  const line = lineOfField(skill, 'allowed-tools');
  return tools
    .filter((tool) => /^(?:\*|Bash(?:\((?:(?:sudo|rm|bash|sh|eval)[: ]?)?\*(?::\*)?\))?)$/.test(tool))
    .map((tool) => problem('medium', { rule: 'tools-broad', line, params: { tool }, evidence: tool }));
}

async function scanFile(scan: Scan, file: string, written: string, blocks: Block[] | null): Promise<void> {
  const hidden = hiddenRuns(written);
  const lineInWritten = lineFinder(written);
  for (const { start, end, severity } of hidden) {
    if (severity !== 'low' && --scan.matchesLeft < 0) break;
    if (severity === 'low' && start !== hidden[0]?.start) continue;
    const evidence = written.slice(start, end);
    const params = { code: (evidence.codePointAt(0) ?? 0).toString(16).toUpperCase() };
    scan.problems.push(
      problem(severity, { rule: 'hidden-characters', file, line: lineInWritten(start), params, evidence }),
    );
  }
  const text = withoutHidden(written, hidden);
  const lineAt = lineFinder(text);
  for (const { start, end, issuer } of await findSecrets(text)) {
    if (--scan.matchesLeft < 0) break;
    const found = { file, line: lineAt(start), evidence: text.slice(start, end) };
    scan.secrets.push(found.evidence);
    scan.problems.push(
      issuer
        ? problem('critical', { rule: 'secret', params: { issuer }, ...found })
        : problem(TEST_FILE.test(file) ? 'medium' : 'high', { rule: 'password', ...found }),
    );
  }
  scanRisks(scan, file, text.replace(/[ \t]{2,}|\t/g, ' '), blocks);
}

function scanRisks(scan: Scan, file: string, text: string, blocks: Block[] | null): void {
  const lineAt = lineFinder(text);
  // A command that is continued on the next line is one command. Offsets stay as they are.
  const joined = text.replaceAll('\\\n', '  ');
  let judge: ReturnType<typeof judgeFor> | undefined;
  for (const { rule, shape, cue, level, spoken = false } of RISKS) {
    // Most shapes are in no file, and `matchAll` would copy each for every one.
    if (cue?.test(joined) === false || joined.search(shape) < 0) continue;
    for (const { index, 0: match } of joined.matchAll(shape)) {
      const around = { ...surroundings(joined, index, index + match.length), spoken };
      const whole = around.before + match + around.after;
      const severity = typeof level === 'string' ? level : level(match, whole);
      if (!severity) continue;
      if (--scan.matchesLeft < 0) return;
      judge ??= judgeFor(file, text, blocks);
      const line = lineAt(index);
      const judged = judge(around, line);
      // A warning beside a command that would really work softens the finding, but does not clear it.
      const armed = judged === 'quotes' && severity === 'critical' && hasWorkingAddress(match);
      const stance = armed ? 'asks' : judged;
      const evidence = [match.replace(/\s+/g, ' ').trim(), ...hostsIn(match + around.after)].join(' ');
      if (stance === 'asks') scan.problems.push(problem(armed ? 'high' : severity, { rule, file, line, evidence }));
      if (stance === 'quotes')
        scan.problems.push({ rule: 'risk-quoted', severity: 'low', cost: 0, file, line, evidence });
    }
  }
}

function surroundings(text: string, start: number, end: number): { before: string; after: string } {
  const before = text.slice(Math.max(start - REACH, 0), start);
  return {
    before: before.slice(before.lastIndexOf('\n') + 1),
    after: text
      .slice(end, end + REACH)
      .split('\n', 1)
      .join(),
  };
}

/** Most files have no match at all, so only those that do are parsed. */
function judgeFor(file: string, text: string, parsed: Block[] | null): (around: Surroundings, line: number) => Stance {
  if (!parsed && !/\.(?:mdx?|markdown|txt|rst)$/i.test(file)) return scriptJudge(file, text);
  const { body, bodyLine } = splitFrontmatter(text);
  const blocks = parsed ?? parseBlocks(body, bodyLine);
  return (around, line) => stanceInMarkdown(around, blocks, line, parsed !== null);
}
