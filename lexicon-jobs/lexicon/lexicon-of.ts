import { type Lexicon, type LexiconEntry, splitContext } from "../../shared/lexicon/lexicon.ts";
import { mergeRepeats } from "../../shared/lexicon/published.ts";
import { AFFIRMATIVE } from "../../shared/text/tokens.ts";

/** The lexicon of some entries, of which there must be at least one. Its kind and contexts are told from them. */
export function lexiconOf(name: string, entries: readonly LexiconEntry[]): Lexicon {
  const kind = entries[0].positive === undefined ? "manual" : "automatic";
  return {
    name,
    hasContexts: entries.some(({ term }) => splitContext(term)[1] !== AFFIRMATIVE),
    kind,
    entries: kind === "manual" ? mergeRepeats(entries) : entries,
  };
}
