import { LABELS, type Label } from "../labels.ts";
import { type Interval, wilson } from "../metrics/intervals.ts";
import { EMOJI, EMOTICON, HASHTAG, LINK, MENTION, PUNCTUATION, type Tokens } from "../text/tokens.ts";

export interface Proportion extends Interval {
  readonly count: number;
  readonly share: number;
}

const KINDS = { links: LINK, mentions: MENTION, hashtags: HASHTAG, emoticons: EMOTICON, emoji: EMOJI };
/** Han and Kavuluru call a tweet short below this many tokens. */
export const SHORT = 6;

export interface CorpusDescription {
  readonly posts: number;
  readonly meanLength: number;
  /** How many posts have each number of tokens, shortest first. Punctuation is not counted. */
  readonly lengths: readonly { readonly tokens: number; readonly posts: number }[];
  /** The posts that are short, and those that hold each kind of token. */
  readonly shares: Record<"short" | keyof typeof KINDS, Proportion>;
  /** Among the posts that have a label, if any do. */
  readonly labels?: Record<Label, Proportion>;
}

const proportionOf = (count: number, total: number): Proportion => ({
  count,
  share: count / total,
  ...wilson(count, total),
});

/** Describes a stream of posts as Han and Kavuluru do in §3. */
export class CorpusDescriber {
  private posts = 0;
  private readonly byLength = new Map<number, number>();
  private readonly byKind = new Float64Array(PUNCTUATION + 1);
  private readonly byLabel = new Map<Label, number>(LABELS.map((label) => [label, 0]));

  add({ ownCount, kinds }: Tokens, label?: Label): void {
    let length = 0;
    let seen = 0;
    for (let index = 0; index < ownCount; index++) {
      length += +(kinds[index] !== PUNCTUATION);
      seen |= 1 << kinds[index];
    }
    for (let kind = 0; kind < this.byKind.length; kind++) this.byKind[kind] += (seen >> kind) & 1;
    this.byLength.set(length, (this.byLength.get(length) ?? 0) + 1);
    if (label) this.byLabel.set(label, (this.byLabel.get(label) ?? 0) + 1);
    this.posts++;
  }

  describe(): CorpusDescription {
    const { posts, byKind, byLabel } = this;
    const lengths = Array.from(this.byLength, ([tokens, count]) => ({ tokens, posts: count }));
    lengths.sort((a, b) => a.tokens - b.tokens);
    const short = lengths.reduce((sum, each) => sum + (each.tokens < SHORT ? each.posts : 0), 0);
    const kinds = Object.entries(KINDS).map(([name, kind]) => [name, proportionOf(byKind[kind], posts)]);
    const labelled = [...byLabel.values()].reduce((sum, count) => sum + count);
    const labels = [...byLabel].map(([label, count]) => [label, proportionOf(count, labelled)]);
    return {
      posts,
      meanLength: lengths.reduce((sum, each) => sum + each.tokens * each.posts, 0) / posts,
      lengths,
      shares: { short: proportionOf(short, posts), ...Object.fromEntries(kinds) },
      labels: labelled > 0 ? Object.fromEntries(labels) : undefined,
    };
  }
}
