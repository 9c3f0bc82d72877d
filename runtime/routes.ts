import type { Plan } from '@/lib/operations/plan';

/** Empty values are left out. `@` and `:` are allowed in a query, and keep it readable. */
export function withQuery(address: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return given.length > 0
    ? `${address}?${new URLSearchParams(given).toString().replace(/%40|%3A/g, decodeURIComponent)}`
    : address;
}

/** The dashboard's addresses, for its own links and for those that the command line prints. */
export const routes = {
  signIn: (next?: string): string => withQuery('/sign-in', { next }),
  overview: (project: string): string => `/p/${project}/overview`,
  skills: (project: string): string => `/p/${project}/skills`,
  skill: (project: string, skill: string): string => `/p/${project}/skills/${skill}`,
  compare: (project: string, a: string | undefined, b: string): string =>
    withQuery(`/p/${project}/skills/compare`, { a, b }),
  evaluate: (project: string, of: string): string => withQuery(`/p/${project}/skills/evaluate`, { of }),
  improve: (project: string, of: string): string => withQuery(`/p/${project}/skills/improve`, { of }),
  files: (project: string): string => `/p/${project}/files`,
  file: (project: string, file: string, compared: { a?: string; b?: string } = {}): string =>
    withQuery(`/p/${project}/files/${file}`, compared),
  since: (project: string): string => `/p/${project}/since`,
  rules: (project: string, query: Record<string, string | undefined> = {}): string =>
    withQuery(`/p/${project}/rules`, query),
  rule: (project: string, query: { scope: string; rule: string; store?: string }): string =>
    withQuery(`/p/${project}/rules/history`, query),
  checkpoints: (project: string): string => `/p/${project}/checkpoints`,
  audit: (project: string, query: Record<string, string | undefined> = {}): string =>
    withQuery(`/p/${project}/audit`, query),
  /** An agent's proposal, over the page of what it changes. */
  proposal: ({ id, projectId, subject }: Pick<Plan, 'id' | 'projectId' | 'subject'>): string => {
    const page =
      subject.kind === 'skill' || subject.kind === 'file'
        ? routes[subject.kind](projectId, subject.id)
        : routes[subject.kind === 'rule' ? 'rules' : 'checkpoints'](projectId);
    return withQuery(page, { plan: id });
  },
  settings: (project: string): string => `/p/${project}/settings`,
};
