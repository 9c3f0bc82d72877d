import { selectSetting, setSetting } from '@/db/queries/settings';
import type { Context } from '../../context';
import { BackstepError } from '../../errors';

/** A model as the user named it: `provider/name`, and where and how to reach it. */
export interface NamedModel {
  model: string;
  url?: string | undefined;
  key?: string | undefined;
}

export interface Model {
  /** `provider/name`: what its results are filed and shown under. */
  id: string;
  provider: Provider;
  name: string;
  url: string;
  key: string | undefined;
  seconds: number;
}

/** What the browser may know. */
export interface ModelStatus {
  model: string | null;
  url: string;
  hasKey: boolean;
  fromEnvironment: boolean;
}

const USUAL_URLS = {
  anthropic: 'https://api.anthropic.com/v1',
  ollama: 'http://localhost:11434/v1',
  'openai-compatible': undefined,
};

type Provider = keyof typeof USUAL_URLS;

const USUAL_SECONDS = 180;

function named(ctx: Context): NamedModel | undefined {
  const { model, url, key } = ctx.modelEnv;
  return model?.trim() ? { model, url, key } : selectSetting(ctx.db, 'model');
}

function split(model: string): { provider: string; name: string } {
  const [, provider = '', name = ''] = /^([^/:]*)[/:]?(.*)$/s.exec(model.trim()) ?? [];
  return { provider: provider.toLowerCase(), name };
}

function resolve(ctx: Context, { model, url: given, key }: NamedModel): Model {
  const { provider, name } = split(model);
  if (!Object.hasOwn(USUAL_URLS, provider) || !name) throw new BackstepError('model-name', { model });
  const url = (given?.trim() || USUAL_URLS[provider as Provider])?.replace(/\/+$/, '');
  const address = url && URL.canParse(url) ? new URL(url) : null;
  if (!url || !address || !/^https?:$/.test(address.protocol) || address.username) throw new BackstepError('model-url');
  const seconds = Number(ctx.modelEnv.seconds || USUAL_SECONDS);
  if (!(seconds > 0 && seconds <= 86_400))
    throw new BackstepError('model-seconds', { value: ctx.modelEnv.seconds ?? '' });
  // Anthropic's key goes to Anthropic alone, whatever address someone types into Settings.
  const ambient = url === USUAL_URLS.anthropic ? ctx.modelEnv.anthropicKey : undefined;
  return { id: `${provider}/${name}`, provider: provider as Provider, name, url, key: key?.trim() || ambient, seconds };
}

/** Null until the user names one. A key in the environment names nothing. */
export function modelId(ctx: Context): string | null {
  const { provider, name } = split(named(ctx)?.model ?? '');
  return provider || name ? `${provider}/${name}` : null;
}

export function requireModel(ctx: Context): Model {
  const model = named(ctx);
  if (!model) throw new BackstepError('model-required');
  return resolve(ctx, model);
}

export function modelStatus(ctx: Context): ModelStatus {
  const fromEnvironment = !!ctx.modelEnv.model?.trim();
  const model = named(ctx);
  return { model: modelId(ctx), url: (!fromEnvironment && model?.url) || '', hasKey: !!model?.key, fromEnvironment };
}

/** Null switches the model off. A saved key stays only while the address that it is sent to does. */
export function saveModel(ctx: Context, model: NamedModel | null): void {
  const saved = selectSetting(ctx.db, 'model');
  const url = model && resolve(ctx, model).url;
  const kept = saved && resolve(ctx, saved).url === url ? saved.key : undefined;
  setSetting(ctx.db, 'model', model && { ...model, key: model.key?.trim() || kept });
}
