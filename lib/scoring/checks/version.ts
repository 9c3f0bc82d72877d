/** Raised whenever the same content could get other findings, so that cached results are dropped. */
export const CHECKS_VERSION = 4;
