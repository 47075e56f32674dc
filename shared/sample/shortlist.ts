export interface Candidate {
  readonly id: string;
  readonly text: string;
  readonly rank: number;
  /** Of the candidates that share a key, only the best is kept. */
  readonly key: number;
}

/** Keeps the `size` candidates of the lowest ranks. Of two equals it keeps the one that came first. */
export class Shortlist {
  private readonly size: number;
  private candidates: Candidate[] = [];
  private cutoff = Number.POSITIVE_INFINITY;

  constructor(size: number) {
    this.size = size;
  }

  /** Lets a caller skip decoding the many posts that stand no chance. */
  admits(rank: number): boolean {
    return rank < this.cutoff;
  }

  add(candidate: Candidate): void {
    if (this.admits(candidate.rank) && this.candidates.push(candidate) === 2 * this.size) this.trim();
  }

  /** The lowest rank first. */
  best(): Candidate[] {
    this.trim();
    return this.candidates;
  }

  private trim(): void {
    const seen = new Set<number>();
    this.candidates = this.candidates
      .sort((a, b) => a.rank - b.rank)
      .filter(({ key }) => !seen.has(key) && seen.add(key))
      .slice(0, this.size);
    if (this.candidates.length === this.size) this.cutoff = this.candidates[this.size - 1].rank;
  }
}
