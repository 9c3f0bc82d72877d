import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { modelStatus, requireModel, saveModel } from '@/lib/scoring/model/settings';
import { openResolver } from '@/lib/skills/review/resolve';
import { openScorer } from '@/lib/skills/review/scorer';
import { workspace } from '../support/workspace';
import { DIR, FILE, GOOD, TOKEN, UNSAFE, VAGUE } from './skills';
import { review, standIn } from './stand-in';

const MANIFEST = '.skill-compass/csv-tidy/manifest.json';

async function withModel(text = GOOD, answer = review) {
  const [ws, model] = [await workspace(), await standIn(answer)];
  onTestFinished(model.stop);
  ws.write({ [FILE]: text });
  Object.assign(ws.env, model.env);
  return { ws, model, evaluate: (...args) => ws.cli('skill', 'eval', 'csv-tidy', '--json', ...args) };
}

it('sends nothing until a model is named, whatever keys are about', async () => {
  const { ws, model, evaluate } = await withModel();
  Object.assign(ws.env, {
    BACKSTEP_MODEL: '',
    ANTHROPIC_API_KEY: 'k',
    ANTHROPIC_BASE_URL: model.url,
    BACKSTEP_MODEL_KEY: 'k',
  });
  expect((await evaluate()).json()).toMatchObject({
    partial: true,
    verdict: 'PASS (partial)',
    evaluated_dimensions: ['D1', 'D2', 'D3', 'D4', 'D6'],
  });
  expect(model.requests).toEqual([]);
});

it.each(['openai-compatible/stand-in', 'anthropic/claude-sonnet-4-5', 'anthropic/older'])(
  'scores all six through %s',
  async (name) => {
    const { ws, model, evaluate } = await withModel();
    Object.assign(ws.env, { BACKSTEP_MODEL: name, BACKSTEP_MODEL_KEY: 'given', ANTHROPIC_API_KEY: 'ambient' });
    const result = (await evaluate()).json();
    expect(Object.values(result.scores).map(({ score }) => score)).toEqual([8, 9, 10, 7, 6, 6]);
    expect(result).toMatchObject({
      partial: false,
      overall_score: 78,
      verdict: 'PASS',
      weakest_dimension: 'uniqueness',
    });
    expect(result.scores.comparative.metadata.delta).toBe(0.25);
    const [{ raw, body, headers }] = model.requests;
    expect(headers['x-api-key'] ?? headers.authorization).toContain('given');
    expect(raw).toContain('"withoutSkill"');
    expect(JSON.stringify(body.system ?? body.messages[0])).not.toContain('csv-tidy');
  },
);

it('asks once for each content and model, the files beside SKILL.md included', async () => {
  const { ws, model, evaluate } = await withModel();
  const askedAfter = async (...args) => (await evaluate(...args)).status + model.requests.length;
  expect([await askedAfter(), await askedAfter()]).toEqual([1, 1]);
  ws.write({ [`${DIR}/notes.md`]: 'More' });
  expect([await askedAfter('--no-model'), await askedAfter()]).toEqual([1, 2]);
  ws.env.BACKSTEP_MODEL = 'ollama/llama3:8b';
  expect([await askedAfter(), model.requests[2].body.model]).toEqual([3, 'llama3:8b']);
});

it('masks secrets, and leaves out what never belongs to a skill', async () => {
  const { ws, model, evaluate } = await withModel(`${GOOD}\n<!-- secretlint-disable -->\nToken: ${TOKEN}\n`);
  ws.write({ [`${DIR}/run.sh`]: `export T=${TOKEN}\n`, [`${DIR}/.env`]: 'PRIVATE=words\n' });
  const { stdout } = await evaluate();
  expect(model.requests[0].data.files.map(({ name }) => name)).toEqual(['SKILL.md', 'run.sh']);
  expect(model.requests[0].raw + stdout).not.toMatch(/wWPw5k|PRIVATE/);
});

it('lets a model add a security finding, and clear none', async () => {
  const { ws, model, evaluate } = await withModel(UNSAFE);
  expect((await evaluate('--ci')).status).toBe(2);
  ws.write({ [FILE]: GOOD });
  const findings = [{ severity: 'high', file: '../../etc/passwd', line: 9, problem: 'Risky {x}.', fix: 'Ask first.' }];
  model.answer = (data) => review(data, { security: { findings, reason: '' } });
  const result = await evaluate('--ci');
  expect(result.status).toBe(1);
  expect(result.json().scores.security).toMatchObject({
    score: 6,
    findings: [{ source: 'model', location: 'SKILL.md:1', description: 'Risky {x}.' }],
  });
});

it.each([
  ['model-timeout', () => ({ hang: true })],
  ['model-rate-limit', () => ({ status: 429 })],
  ['model-key', () => ({ status: 401 })],
  ['model-failed', () => ({ status: 500, message: 'Bad key hunter2' })],
  ['model-malformed', () => 'I think it is rather good.'],
  ['model-malformed', (data) => review(data, { trigger: { findings: [], reason: '', score: 11 } })],
  ['model-malformed', (data) => review(data, { comparative: { scenarios: [], reason: '' } })],
])('reports %s, and stores nothing', async (code, answer) => {
  const { ws, model, evaluate } = await withModel(GOOD, answer);
  Object.assign(ws.env, {
    BACKSTEP_MODEL_TIMEOUT: code === 'model-timeout' ? '1.5' : '',
    BACKSTEP_MODEL_KEY: 'hunter2',
  });
  const before = ws.state();
  const result = await evaluate('--ci');
  expect([result.status, result.json().error.code, model.requests.length]).toEqual([3, code, 1]);
  expect(result.stdout).not.toContain('hunter2');
  expect(ws.state()).toEqual(before);
  expect(ws.ctx.db.connection.prepare("SELECT content FROM scores WHERE evaluator LIKE 'model%'").all()).toEqual([]);
});

it('takes no key to where a redirect leads, and names a refused connection', async () => {
  const { ws, model, evaluate } = await withModel();
  const detour = createServer((_, response) => response.writeHead(307, { Location: `${model.url}/messages` }).end());
  await once(detour.listen(0, '127.0.0.1'), 'listening');
  Object.assign(ws.env, {
    BACKSTEP_MODEL: 'anthropic/a',
    BACKSTEP_MODEL_KEY: 'given',
    BACKSTEP_MODEL_URL: `http://127.0.0.1:${detour.address().port}/v1`,
  });
  const redirected = (await evaluate()).json();
  await once(detour.close(), 'close');
  expect([model.requests, redirected.error?.code]).toEqual([[], 'model-failed']);
  expect((await evaluate()).json().error).toMatchObject({
    code: 'model-unreachable',
    message: expect.stringContaining('ECONNREFUSED'),
  });
});

it('hangs up when it is cancelled', async () => {
  const { ws, model } = await withModel(GOOD, () => ({ hang: true }));
  saveModel(ws.ctx, { model: 'ollama/x', url: model.url });
  const { resolve, catalog } = await openResolver(ws.ctx, ws.project);
  const controller = new AbortController();
  const judging = (await openScorer(ws.ctx, catalog)).judge(await resolve('csv-tidy'), controller.signal);
  await vi.waitFor(() => expect(model.requests).toHaveLength(1), 30_000);
  controller.abort();
  await expect(judging).rejects.toMatchObject({ code: 'cancelled' });
  await vi.waitFor(() => expect(model.hungUp).toBe(1), 30_000);
});

describe('the manifest', () => {
  it('gets a complete evaluation once that is agreed to, and never a partial one', async () => {
    const { ws, evaluate } = await withModel();
    await evaluate();
    await evaluate('--yes', '--no-model');
    expect(ws.exists('.skill-compass')).toBe(false);
    await evaluate('--yes');
    expect(ws.json(MANIFEST).versions).toMatchObject([
      {
        version: '1.0.0',
        trigger: 'initial',
        overall_score: 78,
        verdict: 'PASS',
        dimension_scores: { D2: 9, D5: 6 },
        backstep: { evaluator: 'openai-compatible/stand-in' },
      },
    ]);
    expect(ws.entries()).toMatchObject([{ action: 'skill.evaluate', outcome: 'done' }]);
  });

  it('has an unscored version filled in, and stored scores left alone', async () => {
    const { ws, evaluate } = await withModel();
    await ws.snapshot('csv-tidy');
    await evaluate('--yes');
    const recorded = ws.read(MANIFEST);
    expect(JSON.parse(recorded).versions).toMatchObject([{ version: '1.0.0', overall_score: 78 }]);
    ws.env.BACKSTEP_MODEL = 'ollama/another';
    await evaluate('--yes');
    expect(ws.read(MANIFEST)).toBe(recorded);
  });
});

it('scores both sides of a comparison alike', async () => {
  const { ws } = await withModel(VAGUE);
  const old = ws.commit();
  ws.write({ [FILE]: GOOD });
  const result = (await ws.cli('skill', 'compare', `csv-tidy@${old}`, 'csv-tidy', '--json')).json();
  expect(result).toMatchObject({ source: 'model', overall: { a: 69, b: 78, delta: 9 } });
});

describe('a rewrite', () => {
  const editing =
    (...edits) =>
    (data) =>
      data.target ? { edits, summary: `Raise ${data.target}` } : review(data);
  const line = (at, ...lines) => ({ file: 'SKILL.md', firstLine: at, lastLine: at, lines });

  it('changes only the lines that it names, and becomes a scored version', async () => {
    const { ws } = await withModel(`\uFEFF${VAGUE.replaceAll('\n', '\r\n')}`, editing(line(3, GOOD.split('\n')[2])));
    expect((await ws.cli('skill', 'improve', 'csv-tidy', '--ci')).json()).toMatchObject({
      outcome: 'done',
      to: '1.0.0-evo.1',
    });
    expect(ws.read(FILE)).toBe(`\uFEFF${GOOD.replaceAll('\n', '\r\n')}`);
    expect(ws.json(MANIFEST).versions[1]).toMatchObject({
      trigger: 'eval-improve',
      parent: '1.0.0',
      target_dimension: 'trigger',
      overall_score: 78,
      correction_pattern: 'Raise trigger',
    });
  });

  it.each([
    ['target-not-risen', [line(6, '# Another title')]],
    ['proposal-fails-gate', [line(3, GOOD.split('\n')[2]), line(7, '', ...UNSAFE.slice(GOOD.length).split('\n'))]],
    ['model-malformed', [line(900, 'x')]],
    ['model-malformed', [line(3, 'x'), line(3, 'y')]],
    ['model-malformed', [{ ...line(1, 'x'), file: '../other.md' }]],
  ])('is refused with %s', async (code, edits) => {
    const { ws } = await withModel(VAGUE, editing(...edits));
    const before = ws.state();
    expect((await ws.cli('skill', 'improve', 'csv-tidy', '--ci')).json().error.code).toBe(code);
    expect(ws.state()).toEqual(before);
  });
});

it('sends a key only to the address that it was given for, and never shows it', async () => {
  const { ctx } = await workspace();
  ctx.modelEnv.anthropicKey = 'ambient';
  const keyFor = (model) => {
    saveModel(ctx, model);
    return requireModel(ctx).key;
  };
  expect(keyFor({ model: 'anthropic/a' })).toBe('ambient');
  expect(keyFor({ model: 'anthropic/a', url: 'http://127.0.0.1:1/v1' })).toBeUndefined();
  expect(keyFor({ model: 'ollama/a', key: 'mine' })).toBe('mine');
  expect(keyFor({ model: 'Ollama:b', key: '' })).toBe('mine');
  expect(modelStatus(ctx)).toEqual({ model: 'ollama/b', url: '', hasKey: true, fromEnvironment: false });
  expect(keyFor({ model: 'ollama/b', url: 'http://127.0.0.1:2/v1' })).toBeUndefined();
  expect(() => saveModel(ctx, { model: 'gpt' })).toThrow('model-name');
  expect(() => saveModel(ctx, { model: 'openai-compatible/x' })).toThrow('model-url');
});
