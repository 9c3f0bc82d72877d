import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import {
  APICallError,
  generateText,
  type LanguageModel,
  NoObjectGeneratedError,
  NoOutputGeneratedError,
  Output,
} from 'ai';
import type * as z from 'zod/mini';
import { BackstepError, causeOf, errnoOf } from '../../errors';
import { post } from './post';
import type { Model } from './settings';

export interface Question<T> {
  instructions: string;
  /** Sent as JSON in a message of its own, apart from the instructions. */
  data: object;
  reply: z.ZodMiniType<T>;
}

const MOST_REPLY_TOKENS = 8000;

// The SDK would print its warnings on standard output, in the middle of ours.
globalThis.AI_SDK_LOG_WARNINGS = false;

function connect({ provider, name, url, key }: Model): LanguageModel {
  // The address and key are always given, so that the SDK never looks for its own in the environment.
  if (provider === 'anthropic') return createAnthropic({ baseURL: url, apiKey: key ?? '', fetch: post })(name);
  return createOpenAICompatible({
    name: provider,
    baseURL: url,
    fetch: post,
    supportsStructuredOutputs: true,
    ...(key && { apiKey: key }),
  })(name);
}

/** One request, never repeated: a retry would hide a rate limit behind a long wait. */
export async function ask<T>(
  model: Model,
  { instructions, data, reply }: Question<T>,
  cancel?: AbortSignal,
): Promise<T> {
  if (model.provider === 'anthropic' && !model.key) throw new BackstepError('model-key', { model: model.id });
  const timeout = AbortSignal.timeout(Math.ceil(model.seconds * 1000));
  try {
    const { output } = await generateText({
      model: connect(model),
      instructions,
      prompt: JSON.stringify(data),
      output: Output.object({ schema: reply }),
      maxOutputTokens: MOST_REPLY_TOKENS,
      maxRetries: 0,
      abortSignal: AbortSignal.any(cancel ? [cancel, timeout] : [timeout]),
    });
    return output;
  } catch (error) {
    if (cancel?.aborted) throw new BackstepError('cancelled');
    if (timeout.aborted) throw new BackstepError('model-timeout', { model: model.id, seconds: model.seconds });
    throw failureOf(model, error);
  }
}

function failureOf({ id, key }: Model, error: unknown): BackstepError {
  // Where a name has several addresses and all refuse, the error has a code and no words.
  const said = causeOf(error) || (errnoOf(error) ?? '');
  const cause = (key ? said.replaceAll(key, '…') : said).slice(0, 300);
  const params = { model: id, cause };
  if (NoObjectGeneratedError.isInstance(error) || NoOutputGeneratedError.isInstance(error))
    return new BackstepError('model-malformed', params);
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  if (status === 200) return new BackstepError('model-malformed', params);
  if (status === 429) return new BackstepError('model-rate-limit', params);
  if (status === 401 || status === 403) return new BackstepError('model-key', params);
  return new BackstepError(status ? 'model-failed' : 'model-unreachable', { ...params, status: String(status) });
}
