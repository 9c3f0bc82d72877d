export const MB = 1024 * 1024;

export const LIMITS = {
  skillFileBytes: 5 * MB,
  folderBytes: 100 * MB,
  folderFiles: 5000,
  /** Uncommitted files in a work tree that is saved before a prompt. */
  workTreeFiles: 5000,
  manifestBytes: 50 * MB,
  /** Of a state file or another tool's log. */
  stateLines: 2_000_000,
  frontmatterLength: 100_000,
  yamlDepth: 100,
  jsonDepth: 500,
  ignoreFileBytes: MB,
  diffSideBytes: 20 * MB,
  reasonLength: 2000,
  nameLength: 100,
  passwordLength: { least: 12, most: 128 },
  ruleLength: 500,
  behaviorLength: 6000,
  behaviorFileBytes: 5 * MB,
  commandExportBytes: 400 * MB,
  auditEntryBytes: MB,
  sharedSegmentBytes: 20 * MB,
  sharedChainBytes: 2000 * MB,
  sharedChains: 500,
  modelTextBytes: 200_000,
  scanDepth: 6,
  scanAgentFolders: 20_000,
  scanOtherFolders: 5000,
} as const;
