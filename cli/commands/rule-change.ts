import { createReadStream, statSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { BackstepError, causeOf } from '@/lib/errors';
import { LIMITS } from '@/lib/limits';
import { makePlan } from '@/lib/plans';
import { stageImport } from '@/lib/rules/plans/import';
import type { RuleRequest, RuleRequestOf } from '@/lib/rules/requests';
import { requireImportSize } from '@/lib/rules/terms';
import { t } from '@/messages';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import { invoke, isInteractive } from '../invocation';
import { ask } from '../prompt';

interface RollbackOptions extends Pick<RuleRequestOf<'rule.rollback'>, 'group' | 'store'> {
  wasActive?: string[];
  wasRemoved?: string[];
}

const ANSWERS = new Map([
  ['y', true],
  ['yes', true],
  ['n', false],
  ['no', false],
  ['', null],
]);

export async function change(flags: Flags, request: RuleRequest): Promise<void> {
  const invocation = await invoke(flags);
  await carryOut(invocation, await makePlan(invocation.ctx, invocation.project, request));
}

export function edit(flags: Flags, request: RuleRequestOf<'rule.edit'>): Promise<void> {
  if ((request.text ?? request.category ?? request.priority) === undefined)
    throw new BackstepError('usage-missing', { what: 'TEXT | --category | --priority' });
  return change(flags, request);
}

export async function rollback(flags: Flags, scope: string, target: string, options: RollbackOptions): Promise<void> {
  const { group, store, wasActive = [], wasRemoved = [] } = options;
  const at = /^all:(.*)$/is.exec(target)?.[1];
  const conflict = (what: string): BackstepError => new BackstepError('usage-conflict', { what });
  if (at === undefined) {
    if (wasActive.length + wasRemoved.length > 0) throw conflict('VERSION, --was-active, --was-removed');
    return change(flags, { kind: 'rule.rollback', scope, group, version: target, store });
  }
  if (group !== undefined) throw conflict('all:TIMESTAMP, --group');
  if (wasActive.some((each) => wasRemoved.includes(each))) throw conflict('--was-active, --was-removed');
  const answers = Object.fromEntries([...wasActive, ...wasRemoved].map((each) => [each, wasActive.includes(each)]));
  return rollBackAll(flags, { kind: 'rule.rollback-all', scope, at, store, wasActive: answers });
}

/** In a terminal, asks about each rule that the store cannot place, and plans again with the answers. */
async function rollBackAll(flags: Flags, request: RuleRequestOf<'rule.rollback-all'>): Promise<void> {
  const invocation = await invoke(flags);
  const { ctx, project } = invocation;
  const plan = await makePlan(ctx, project, request);
  const rows = plan.details?.kind === 'rules' && isInteractive(flags) ? plan.details.rows : [];
  const answers: Record<string, boolean> = {};
  for (const { group, uncertain } of rows) {
    if (uncertain?.wasActive !== null) continue;
    const answer = await ask(t('cli.rule.askActive', { group, text: uncertain.text }), (typed) => ANSWERS.get(typed));
    if (answer !== null) answers[group] = answer;
  }
  const again = { ...request, wasActive: { ...request.wasActive, ...answers } };
  await carryOut(invocation, Object.keys(answers).length > 0 ? await makePlan(ctx, project, again) : plan);
}

export async function importFile(flags: Flags, name: string): Promise<void> {
  const invocation = await invoke(flags);
  const { ctx, project, cwd } = invocation;
  const file = path.resolve(cwd, name);
  const reading = <T>(read: (file: string) => T): T => {
    try {
      return read(file);
    } catch (error) {
      throw new BackstepError('unreadable', { path: name, cause: causeOf(error) });
    }
  };
  requireImportSize(
    name,
    reading((each) => statSync(each).size),
  );
  const request = stageImport(
    ctx,
    path.basename(file),
    // A pipe or a device has no size to ask for. One byte past the limit is enough to refuse it.
    await buffer(createReadStream(file, { end: LIMITS.manifestBytes })).catch((error) => {
      throw new BackstepError('unreadable', { path: name, cause: causeOf(error) });
    }),
  );
  await carryOut(invocation, await makePlan(ctx, project, request));
}
