import { type Notice, notice } from '../errors';

/** A link in a skills folder that was not followed. */
export interface UnfollowedLink {
  path: string;
  /** Its real destination; null for a dead link or a loop. */
  target: string | null;
  /** It leads to a skill of the "Personal" project, which has that history. */
  personal: boolean;
}

export function linkNotice({ path, target, personal }: UnfollowedLink): Notice {
  return target ? notice(personal ? 'link-personal' : 'link-outside', { path, target }) : notice('link-dead', { path });
}
