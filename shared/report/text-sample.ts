import { KEY_RANGE } from "../records/read/text-key.ts";

/** Terms and examples come from at most this many texts. */
export const SAMPLED_TEXTS = 50_000;

interface Answer {
  readonly winner: number;
  /** That of the winner. */
  readonly probability: number;
}

/** The first post that had a certain text. */
export interface SampledPost extends Answer {
  readonly key: number;
  /** Left out if it is too long for an example. */
  readonly text?: string;
  /** From `termsOf`. */
  readonly terms: string;
  /** The groups that it is in, with its answer in each. */
  readonly groups: readonly (Answer & { readonly group: string })[];
  readonly hour?: number;
}

/** All the distinct texts whose keys are below the ceiling. */
export interface StoredSample {
  readonly posts: readonly SampledPost[];
  readonly ceiling: number;
}

/**
 * Keeps the texts of the smallest keys (a bottom-k sketch; Bar-Yossef et al. 2002). They are a random sample of the
 * distinct texts, the same however the posts were split, and their density tells how many there are in all.
 */
export class TextSample {
  ceiling: number;
  private readonly posts = new Map<number, SampledPost>();
  private readonly most: number;

  constructor(most = SAMPLED_TEXTS, ceiling = KEY_RANGE) {
    this.most = most;
    this.ceiling = ceiling;
  }

  /** Lets a caller skip decoding the many posts that would not be kept. */
  wants(key: number): boolean {
    return key < this.ceiling && !this.posts.has(key);
  }

  add(post: SampledPost): void {
    if (this.wants(post.key)) this.posts.set(post.key, post);
    if (this.posts.size > 1.2 * this.most) this.trim();
  }

  merge({ posts, ceiling }: StoredSample): void {
    this.ceiling = Math.min(this.ceiling, ceiling);
    for (const post of posts) this.add(post);
  }

  /** Enough for a sample that will be merged into another. */
  get unsorted(): StoredSample {
    return { posts: [...this.posts.values()], ceiling: this.ceiling };
  }

  /** In the order of the keys. */
  get stored(): StoredSample {
    this.trim();
    return { posts: [...this.posts.values()].sort((a, b) => a.key - b.key), ceiling: this.ceiling };
  }

  private trim(): void {
    const keys = Float64Array.from(this.posts.keys()).sort();
    this.ceiling = Math.min(this.ceiling, keys[this.most] ?? KEY_RANGE);
    for (const key of keys) if (key >= this.ceiling) this.posts.delete(key);
  }
}

export const isComplete = ({ ceiling }: StoredSample): boolean => ceiling === KEY_RANGE;

/** Exact if the sample is complete. */
export const distinctTextsOf = ({ posts, ceiling }: StoredSample): number =>
  Math.round(posts.length * (KEY_RANGE / ceiling));
