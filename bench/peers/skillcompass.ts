import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { sha256 } from '@/lib/files/hash';
import type { Bench } from '../bench';
import { median, timed } from '../measure';

interface Chain {
  auditFile: string;
  log: (event: object) => unknown;
  verify: () => { valid: boolean };
}

interface Validator {
  validate: (file: string) => unknown;
}

function classOf<T>(checkout: string, file: string): new (...args: string[]) => T {
  return Object.values(createRequire(path.resolve(checkout, 'package.json'))(`./lib/${file}.js`))[0] as new () => T;
}

/** Its three local checks, which read SKILL.md alone and keep nothing between runs. */
export function measureChecks(checkout: string, files: string[]): Promise<number> {
  const checks = ['structure', 'trigger', 'security'].map((name) => classOf<Validator>(checkout, `${name}-validator`));
  return median(() => timed(() => files.map((file) => checks.map((Check) => new Check().validate(file)))), 3);
}

export async function measureChain(
  { ctx, random }: Bench,
  checkout: string,
  count: number,
): Promise<{ append: number; verify: number }> {
  const event = (at: number): object => ({
    type: 'rollback',
    severity: 'INFO',
    skillHash: sha256(`${at}`),
    findings: [],
    message: random.line().slice(0, 60),
  });
  let previousHash: string | null = null;
  const lines = Array.from({ length: count }, (_, at) => {
    const entry = {
      timestamp: new Date(at * 60_000).toISOString(),
      ...event(at),
      previousHash,
      entryId: crypto.randomUUID(),
    };
    previousHash = sha256(JSON.stringify(entry) + (previousHash ?? ''));
    return `${JSON.stringify({ ...entry, entryHash: previousHash })}\n`;
  });
  // It keeps its log under the working folder.
  const [before, folder] = [process.cwd(), path.join(ctx.home, 'skillcompass')];
  const AuditChain = classOf<Chain>(checkout, 'audit-chain');
  mkdirSync(folder, { recursive: true });
  process.chdir(folder);
  try {
    const chain = new AuditChain('bench');
    writeFileSync(chain.auditFile, lines.join(''));
    if (!chain.verify().valid) throw new Error('SkillCompass does not accept the generated log');
    return {
      verify: await median(() => timed(() => chain.verify()), 5),
      append: await median((run) => timed(() => chain.log(event(run))), 5),
    };
  } finally {
    process.chdir(before);
  }
}
