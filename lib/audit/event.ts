import * as z from 'zod/mini';
import { LIMITS } from '../limits';
import { type AuditEvent, OUTCOMES } from './entry';

const upTo = (length: number) => z.string().check(z.maxLength(length));
const text = upTo(4096);
const word = z.string().check(z.regex(/^[a-z][\w.-]{0,63}$/i));
const commit = z.nullable(z.string().check(z.regex(/^[0-9a-f]{40,64}$/)));

const event: z.ZodMiniType<AuditEvent> = z.object({
  time: z.iso.datetime(),
  actor: z.nullable(z.object({ name: text, email: z.nullable(text), source: z.enum(['git', 'os', 'account']) })),
  channel: z.nullable(z.enum(['browser', 'cli', 'hook', 'mcp'])),
  client: z.optional(text),
  action: word,
  subject: z.object({ kind: word, id: text, name: text, path: text }),
  from: z.nullable(text),
  to: z.nullable(text),
  // The limit counts characters, and a string's length counts some of them twice.
  reason: z.nullable(upTo(2 * LIMITS.reasonLength)),
  outcome: z.enum(OUTCOMES),
  code: z.nullish(word),
  recovered: z.nullish(z.enum(['finish', 'back', 'unasked'])),
  operation: upTo(200),
  undoes: z.nullish(upTo(200)),
  about: z.optional(upTo(64)),
  hashes: z.optional(z.object({ before: text, after: text })),
  commits: z.optional(z.object({ before: commit, after: commit })),
  affects: z.optional(z.object({ skills: z.array(text), rules: z.array(text) })),
  warnings: z.optional(z.array(word).check(z.maxLength(100))),
  score: z.optional(z.object({ before: z.number(), after: z.number() })),
  liveSince: z.optional(z.number().check(z.gte(-8e15), z.lte(8e15))),
  hard: z.optional(z.boolean()),
  backup: z.optional(text),
  cost: z.optional(z.number()),
});

/** The known fields of a record, or undefined if it is not one. Nothing is shown that has not come through here. */
export function eventIn(record: unknown): AuditEvent | undefined {
  return event.safeParse(record).data;
}
