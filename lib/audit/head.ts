import { createPublicKey, sign, verify } from 'node:crypto';
import * as z from 'zod/mini';
import type { ChainRow } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import { parseRecord } from '../files/json';
import { actorIn } from '../git/identity';
import type { Project } from '../projects/project';
import type { Anchor } from './anchor';
import { isBroken } from './breaks';
import { machineKey } from './key';

const FORMAT = 'backstep-audit-1';
const short = z.string().check(z.maxLength(300));

const head = z.strictObject({
  format: z.literal(FORMAT),
  /** The project's id on the machine that signs. */
  chain: z.string().check(z.regex(/^[0-9a-z]{1,32}$/)),
  count: z.int().check(z.gte(0)),
  hash: short,
  /** The machine that signs has itself found a break in the chain. */
  broken: z.boolean(),
  time: z.iso.datetime(),
  owner: z.strictObject({ name: short, email: z.nullable(short) }),
  key: z.string().check(z.regex(/^[\w-]{43}$/)),
  /** In a shared chain, the git tree that holds the entries. */
  entries: z.optional(z.string().check(z.regex(/^[0-9a-f]{40,64}$/))),
});

const signedHead = z.strictObject({ head, signature: short });

/** What a machine states about its chain. */
export type Head = z.infer<typeof head>;

/** Parsing puts the keys in the schema's order, so both sides arrive at the same bytes. */
function bytesOf(value: Head): Buffer {
  return Buffer.from(JSON.stringify(head.parse(value)));
}

export async function headOf(ctx: Context, project: Project, chain: ChainRow, end: Anchor): Promise<Head> {
  const [{ key }, { name, email }] = await Promise.all([machineKey(ctx), actorIn(ctx, project.root)]);
  return {
    format: FORMAT,
    chain: project.id,
    count: end.count,
    hash: end.head,
    broken: isBroken(chain),
    time: new Date(ctx.now()).toISOString(),
    owner: { name: name.slice(0, 300), email: email?.slice(0, 300) ?? null },
    key,
  };
}

/** One line of JSON. */
export async function signHead(ctx: Context, value: Head): Promise<string> {
  const signature = sign(null, bytesOf(value), (await machineKey(ctx)).secret).toString('base64url');
  return `${JSON.stringify({ head: value, signature })}\n`;
}

/** Undefined if the text is no head at all. `genuine` says whether the key that it names has signed it. */
export function readHead(text: string): { head: Head; genuine: boolean } | undefined {
  const found = signedHead.safeParse(parseRecord(text)).data;
  if (!found) return undefined;
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: found.head.key } });
  const signature = Buffer.from(found.signature, 'base64url');
  const exact = text.replace(/\n$/, '') === JSON.stringify({ ...found, signature: signature.toString('base64url') });
  return { head: found.head, genuine: exact && verify(null, bytesOf(found.head), key, signature) };
}
