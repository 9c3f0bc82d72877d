import * as z from 'zod/mini';

const text = z.string();

/** Without `store`, the project's own. */
const place = { scope: text, store: z.optional(z.enum(['built-in', 'sqlite', 'command'])) };
const content = { category: z.optional(text), priority: z.optional(z.number()) };

export const ruleRequest = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('rule.add'), ...place, text, ...content }),
  z.object({ kind: z.literal('rule.edit'), ...place, group: text, text: z.optional(text), ...content }),
  z.object({ kind: z.literal('rule.remove'), ...place, group: text }),
  z.object({ kind: z.literal('rule.rollback'), ...place, group: z.optional(text), version: text }),
  z.object({
    kind: z.literal('rule.rollback-all'),
    ...place,
    /** A moment, as people type it. */
    at: text,
    /** By group, for rules that were removed at an unknown time: whether each was still active at that moment. */
    wasActive: z.optional(z.record(text, z.boolean())),
  }),
  /** `content` is the hash under which the file was saved. */
  z.object({ kind: z.literal('rule.import'), name: text, content: text }),
]);

export type RuleRequest = z.infer<typeof ruleRequest>;
export type RuleRequestOf<K extends RuleRequest['kind']> = Extract<RuleRequest, { kind: K }>;
