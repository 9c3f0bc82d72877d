import type { ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { BackstepError } from '@/lib/errors';
import { type Messages, messages } from '@/messages';
import type { Invocation } from '../invocation';

export type ToolName = keyof Messages['cli']['mcp']['tools'];

export interface Tool {
  input: z.ZodObject;
  annotations: ToolAnnotations;
  run: (invocation: Invocation, input: unknown) => Promise<object>;
}

export const { fields } = messages.cli.mcp;

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

/** A field that the tool does not have is refused, so a mistyped one cannot pass for its default. */
export function tool<Shape extends z.ZodRawShape>(
  annotations: ToolAnnotations,
  shape: Shape,
  run: (invocation: Invocation, input: z.infer<z.ZodObject<Shape>>) => Promise<object>,
): Tool {
  return { annotations, input: z.strictObject(shape), run: run as Tool['run'] };
}

export const word = (field: keyof typeof fields): z.ZodString => z.string().min(1).max(2000).describe(fields[field]);

export const KIND = z.enum(['skill', 'file', 'rule', 'checkpoint']).describe(fields.kind);
export const LIMIT = z.int().min(1).max(200).default(50);

/** What a tool is about. */
export const SUBJECT = { kind: KIND, name: word('name').optional(), scope: word('scope').optional() };

export interface Subject {
  name?: string | undefined;
  scope?: string | undefined;
}

/** For a field that only some kinds need. */
export function required(subject: Subject, field: keyof Subject): string {
  const value = subject[field];
  if (value === undefined) throw new BackstepError('field-required', { field });
  return value;
}
