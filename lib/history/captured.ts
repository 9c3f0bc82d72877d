import type { Capture } from '@/db/queries/captures';
import { matchesLive, type Present } from './restore';
import { fromSaved } from './saved';
import { digestOf } from './tree';
import type { Version, Versioned } from './version';

/**
 * Why a state of a folder was captured: it was seen for the first time, someone or an agent's tool edited it, Backstep
 * itself wrote it, or it was gone.
 */
export type CaptureOrigin = 'found' | 'edited' | 'agent' | 'own' | 'gone';

export function fromCapture({ origin, follows, ...capture }: Capture, subject: Versioned): Version {
  const facts = { origin, follows: follows ?? undefined };
  return { ...fromSaved({ ...capture, scope: 'folder', facts }, subject), captured: true };
}

function isEdit(version: Version | undefined): boolean {
  return ['edited', 'agent', 'gone'].includes(version?.facts.origin ?? '');
}

/**
 * The captures that are versions on a timeline. A first sight or Backstep's own write is none while another version holds
 * it, until someone edits it: one step back from that edit must lead here, and not to what was rolled back.
 */
export function worthShowing(present: Present, captured: Version[], others: Version[]): Version[] {
  const sound = others.filter((version) => !version.problem);
  const held = new Set(sound.map((version) => digestOf(version.tree)));
  const live = digestOf(present.live.tree);
  return captured.filter((version, at) => {
    const { origin } = version.facts;
    if (origin === 'gone') return false;
    const digest = digestOf(version.tree);
    const repeats =
      held.has(digest) ||
      (digest === live &&
        version === captured.at(-1) &&
        sound.some((other) => other.scope === 'entry' && matchesLive(present, other)));
    held.add(digest);
    return isEdit(version) || isEdit(captured[at + 1]) || !repeats;
  });
}
