import type { Need } from '@/lib/projects/roles';
import type { DownloadName } from './downloads';
import type { TaskName } from './tasks';
import type { ViewName } from './views';

// What each view, download and task needs. One that is left out does not compile. An action names its need itself.

export const VIEW_NEEDS: Record<ViewName, Need> = {
  shell: 'auditor',
  skills: 'auditor',
  skill: 'auditor',
  skillScores: 'auditor',
  versionScores: 'auditor',
  comparison: 'auditor',
  comparedFile: 'auditor',
  evaluation: 'auditor',
  repository: 'auditor',
  commits: 'auditor',
  points: 'auditor',
  pointsFile: 'auditor',
  backup: 'auditor',
  files: 'auditor',
  versions: 'auditor',
  versionsFile: 'auditor',
  alerts: 'auditor',
  since: 'auditor',
  rules: 'auditor',
  rule: 'auditor',
  ruleDiff: 'auditor',
  ruleMoments: 'auditor',
  rulesAt: 'auditor',
  audit: 'auditor',
  auditChoices: 'auditor',
  auditReport: 'auditor',
  auditEntry: 'auditor',
  auditChanges: 'auditor',
  auditFile: 'auditor',
  integrity: 'auditor',
  team: 'auditor',
  overview: 'auditor',
  health: 'auditor',
  plan: 'operator',
  planFile: 'operator',
  workbench: 'operator',
  sharePreview: 'admin',
  people: 'admin',
  webhook: 'server',
  model: 'server',
  hook: 'server',
  keptSize: 'server',
};

export const DOWNLOAD_NEEDS: Record<DownloadName, Need> = {
  pointsPatch: 'auditor',
  versionsPatch: 'auditor',
  comparedPatch: 'auditor',
  rules: 'auditor',
  rulePatch: 'auditor',
  auditPatch: 'auditor',
  auditCsv: 'auditor',
  auditChain: 'auditor',
  planPatch: 'operator',
  draftFile: 'operator',
};

export const TASK_NEEDS: Record<TaskName, Need> = {
  verifyChains: 'auditor',
  upload: 'operator',
  uploadRules: 'operator',
  evaluate: 'operator',
  evaluateSide: 'operator',
  rewrite: 'operator',
  assess: 'operator',
  propose: 'operator',
  sync: 'admin',
};
