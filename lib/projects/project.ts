export const PERSONAL_ID = 'personal';

export interface Project {
  id: string;
  /** The folder's name. "Personal" has its name from the catalogue. */
  name: string;
  /** Absolute and real. */
  root: string;
  /** The built-in project: the agents' folders under the home folder, and nothing else there. */
  personal: boolean;
}
