import { BookOpen, CalendarClock, Flag, LayoutDashboard, ListChecks, ScrollText, Settings } from 'lucide-react';

/** `keys` go to it from anywhere. */
export const SECTIONS = [
  { name: 'overview', icon: LayoutDashboard, keys: 'g o' },
  { name: 'skills', icon: BookOpen, keys: 'g s' },
  { name: 'rules', icon: ListChecks, keys: 'g r' },
  { name: 'checkpoints', icon: Flag, keys: 'g c' },
  { name: 'since', icon: CalendarClock, keys: 'g w' },
  { name: 'audit', icon: ScrollText, keys: 'g a' },
  { name: 'settings', icon: Settings, keys: 'g e' },
] as const;
