import { Counts, ENTRY, withoutContext } from "./counts.ts";

/**
 * For a class's index, its counts as the positive ones and those of all other classes as the negative ones. The tables
 * share their words. Terms too rare for any class's lexicon, which are most terms, are dropped once for all classes.
 */
export function againstRest(tables: readonly Counts[], minCount: number): (classIndex: number) => Counts {
  const { words } = tables[0];
  // Entries arrive in order of hash, and would pile up in a table that starts small.
  const most = tables.reduce((sum, { size }) => sum + size, 0);
  const [totals, inAnyContext] = [new Counts(words, most), new Counts(words, most)];
  for (const table of tables) {
    forEachEntry(table, (first, second, posts) => {
      totals.add(first, second, posts, 0);
      inAnyContext.add(withoutContext(first), withoutContext(second), posts, 0);
    });
  }
  const frequent: [first: number, second: number, posts: number][] = [];
  forEachEntry(totals, (first, second, posts) => {
    if (inAnyContext.get(withoutContext(first), withoutContext(second), 0) >= minCount)
      frequent.push([first, second, posts]);
  });
  return (classIndex) => {
    const counts = new Counts(words, frequent.length);
    for (const [first, second, posts] of frequent) {
      const own = tables[classIndex >> 1].get(first, second, classIndex & 1);
      counts.add(first, second, own, posts - own);
    }
    return counts;
  };
}

function forEachEntry(counts: Counts, visit: (first: number, second: number, posts: number) => void): void {
  const entries = counts.list();
  for (let at = 0; at < entries.length; at += ENTRY)
    visit(entries[at], entries[at + 1], entries[at + 2] + entries[at + 3]);
}
