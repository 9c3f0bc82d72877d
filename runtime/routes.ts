/** The dashboard's addresses, for its own links and for those that the command line prints. */
export const routes = {
  skills: (project: string): string => `/p/${project}/skills`,
  skill: (project: string, skill: string): string => `/p/${project}/skills/${skill}`,
  audit: (project: string): string => `/p/${project}/audit`,
  settings: (project: string): string => `/p/${project}/settings`,
};
