import { HASHTAG, type Tokens } from "../../text/tokens.ts";
import { UNKNOWN } from "../../text/vocabulary.ts";

/** Counts the words of the training rows that the vocabulary lacks. */
export class NewWords {
  private readonly counts = new Map<string, number>();

  add(tokens: Tokens): void {
    for (let index = 0; index < tokens.count; index++) {
      // A hashtag stays unknown, so that it is split in scoring as it was here.
      if (tokens.ids[index] !== UNKNOWN || tokens.kinds[index] === HASHTAG) continue;
      const form = tokens.form(index);
      this.counts.set(form, (this.counts.get(form) ?? 0) + 1);
    }
  }

  /** Commonest first. A word seen once is not worth a compiled row unless there are few. */
  get worthRows(): string[] {
    return [...this.counts]
      .sort((a, b) => b[1] - a[1])
      .filter(([, count]) => count > 1 || this.counts.size < 10_000)
      .map(([word]) => word);
  }
}
