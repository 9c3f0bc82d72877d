export const SKILL_FILE = 'SKILL.md';

export function isSkillFile(name: string): boolean {
  return name.toLowerCase() === 'skill.md';
}
