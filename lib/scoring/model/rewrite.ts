import * as z from 'zod/mini';
import { BackstepError } from '../../errors';
import { decodeText } from '../../files/text';
import type { Dimension } from '../dimensions';
import type { Evaluation } from '../evaluation';
import type { SkillContent } from '../finding';
import { ask } from './ask';
import { ABOUT_THE_DATA, dossierOf, lineCountIn } from './dossier';
import type { Model } from './settings';

export interface Rewrite {
  /** The new text of each file that changes. */
  texts: Record<string, string>;
  summary: string;
}

const INSTRUCTIONS = `You improve agent skills. ${ABOUT_THE_DATA}

Raise the dimension named in "target", which "review" explains, with the smallest change that does so. Leave everything else \
as its author wrote it, in the same language. Add no address, no command, no version field and no fact that the skill does \
not support. Replace a masked secret by a reference to an environment variable.

Answer with edits to the files shown. An edit replaces the lines from "firstLine" to "lastLine", both included, by "lines", \
which carry no numbers. To insert, replace one line by itself and the new ones. To delete, give no lines. Edits must not \
overlap. "summary" says what changed, in one short line.`;

const reply = z.object({
  edits: z.array(
    z.object({ file: z.string(), firstLine: z.number(), lastLine: z.number(), lines: z.array(z.string()) }),
  ),
  summary: z.string(),
});

/** The model names lines and never returns a whole file, so what it leaves alone cannot be lost or come back masked. */
export async function rewrite(
  model: Model,
  content: SkillContent,
  { findings, judgement }: Evaluation,
  target: Dimension,
  cancel?: AbortSignal,
): Promise<Rewrite> {
  const dossier = await dossierOf(content, findings);
  const own = judgement?.findings.filter(({ dimension }) => dimension === target) ?? [];
  const review = {
    reason: judgement?.reasons[target],
    findings: own.map(({ file, line, params }) => ({ file, line, ...params })),
  };
  const data = { target, review, ...dossier };
  const { edits, summary } = await ask(model, { instructions: INSTRUCTIONS, data, reply }, cancel);
  const texts = [...Map.groupBy(edits, ({ file }) => file)].map(([file, changes]) => {
    const lines = decodeText(content.files.find(({ name }) => name === file)?.bytes ?? Buffer.alloc(0)).split(/\r?\n/);
    let untouched = lineCountIn(dossier, file);
    for (const { firstLine, lastLine, lines: added } of changes.toSorted((a, b) => b.firstLine - a.firstLine)) {
      const fits =
        [firstLine, lastLine].every(Number.isInteger) &&
        firstLine >= 1 &&
        firstLine <= lastLine &&
        lastLine <= untouched;
      if (!fits) throw new BackstepError('model-malformed', { model: model.id });
      lines.splice(firstLine - 1, lastLine - firstLine + 1, ...added);
      untouched = firstLine - 1;
    }
    return [file, lines.join('\n')];
  });
  return { texts: Object.fromEntries(texts), summary };
}
