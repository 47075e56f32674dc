/** Cohen's kappa of two raters' answers to the same items. It is NaN if both only ever gave one and the same. */
export function cohensKappa(first: readonly string[], second: readonly string[]): number {
  const secondCounts = new Map<string, number>();
  for (const answer of second) secondCounts.set(answer, (secondCounts.get(answer) ?? 0) + 1);
  const observed = first.filter((answer, index) => answer === second[index]).length / first.length;
  const expected = first.reduce((sum, answer) => sum + (secondCounts.get(answer) ?? 0), 0) / first.length ** 2;
  return (observed - expected) / (1 - expected);
}
