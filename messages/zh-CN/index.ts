import { mergeParts } from '../merge';
import agents from './agents.json';
import audit from './audit.json';
import base from './base.json';
import capture from './capture.json';
import checkpoints from './checkpoints.json';
import findings from './findings.json';
import inputs from './inputs.json';
import language from './language.json';
import overview from './overview.json';
import palette from './palette.json';
import rules from './rules.json';
import scoring from './scoring.json';
import storage from './storage.json';
import team from './team.json';

export const catalogue = mergeParts(
  base,
  scoring,
  findings,
  checkpoints,
  rules,
  audit,
  capture,
  overview,
  language,
  agents,
  palette,
  team,
  storage,
  inputs,
);
