import type { Context } from '@/lib/context';
import { patchOf } from '@/lib/diff/files';
import type { Project } from '@/lib/projects/project';
import { type Book, readBook } from '@/lib/rules/book';
import { chooseStore } from '@/lib/rules/choose-store';
import { diffVersions, sidesOf, type VersionPair } from '@/lib/rules/compare';
import { exportRules } from '@/lib/rules/export';
import { historyOf } from '@/lib/rules/history';
import { listRules } from '@/lib/rules/list';
import { momentsIn, rulesAt } from '@/lib/rules/past';
import { requireScope } from '@/lib/rules/scopes';
import { readInstructions } from '@/lib/skills/instructions/catalog';
import { fileResponse } from './responses';
import type { ViewParams, Views } from './views';

function inScope<T>(read: (book: Book, scope: string, params: ViewParams) => T | Promise<T>) {
  return async (ctx: Context, project: Project, params: ViewParams): Promise<T> => {
    const scope = requireScope(project, params.scope ?? '');
    return read(await readBook(ctx, project, chooseStore(ctx, project, params.store), true), scope, params);
  };
}

const pairOf = ({ rule = '', a = '', b = '' }: ViewParams): VersionPair => ({ group: rule, a, b });

export const RULE_VIEWS = {
  rules: (ctx, project, { scope, store }) => listRules(ctx, project, { scope, store }),
  /** The id of an instruction file. Finding it takes a scan, which the list does not wait for. */
  ruleFile: async (ctx, project, { path }) => ({
    id: (await readInstructions(ctx, project)).skills.find(({ file }) => file === path)?.id ?? null,
  }),
  rule: inScope((book, scope, { rule = '' }) => ({ scope, store: book.store, ...historyOf(book, scope, rule) })),
  ruleDiff: inScope((book, scope, params) => diffVersions(book, scope, pairOf(params))),
  ruleMoments: inScope(momentsIn),
  rulesAt: inScope((book, scope, { at = '' }) => rulesAt(book, scope, at)),
} satisfies Views;

export const RULE_DOWNLOADS = {
  rules: async (ctx, project, { store }) =>
    fileResponse(
      `${project.name}-rules.json`,
      exportRules(await readBook(ctx, project, chooseStore(ctx, project, store))),
    ),
  rulePatch: inScope(async (book, scope, params) => {
    const { change, sides } = sidesOf(book, scope, pairOf(params));
    return fileResponse(`${change.name}.patch`, await patchOf(book.ctx, change, sides));
  }),
} satisfies Views<Promise<Response>>;
