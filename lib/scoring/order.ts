/** Those that fail the gate, then by score; those without one come last. */
export function worstFirst<T extends { id: string }>(
  items: T[],
  scores: Record<string, { overall: number; passesGate: boolean } | undefined>,
): T[] {
  const rank = ({ id }: T): number => (scores[id]?.overall ?? 1000) + (scores[id]?.passesGate === false ? 0 : 1000);
  return items.toSorted((a, b) => rank(a) - rank(b));
}
