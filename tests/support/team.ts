import { selectPeople } from '@/db/queries/people';
import { addProject } from '@/lib/projects/registry';
import { redeemLink } from '@/lib/team/join';
import { issueSetupLink } from '@/lib/team/links';
import { invite } from '@/lib/team/people';
import { repository } from './repository';
import { skillText } from './scratch';

export const PASSWORD = 'a long enough password';

/** Hashing is better-auth's, and is slow on purpose. The browser tests use the real one. */
const passwords = {
  hash: async (password) => `hashed ${password}`,
  async verify(_, password) {
    if (password !== PASSWORD) throw new Error('wrong password');
  },
};

/** A repository and a second project, with the server admin `root`. People are named by what precedes `@`. */
export async function team() {
  const ws = await repository();
  ws.write({ '../other/skills/hidden/SKILL.md': skillText('hidden', 'Kept apart.') });
  const redeem = (token, answer) =>
    redeemLink(ws.ctx, { token, name: 'Some One', password: PASSWORD, ...answer }, passwords);
  const as = (name) => {
    const [viewer] = selectPeople(ws.ctx.db, { email: `${name}@example.com` });
    if (!viewer) throw new Error(`${name} has no account`);
    return { ...ws.ctx, channel: 'browser', viewer };
  };
  await redeem(issueSetupLink(ws.ctx), { name: 'Root', email: ' Root@Example.com ' });
  return Object.assign(ws, {
    as,
    redeem,
    other: await addProject(ws.ctx, ws.at('../other')),
    async join(name, role, project = ws.project) {
      await redeem(await invite(as('root'), project, `${name}@example.com`, role), { name });
      return as(name);
    },
  });
}
