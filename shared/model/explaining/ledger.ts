import { withCapacity } from "../../tables/grow.ts";
import type { Tokens } from "../../text/tokens.ts";

/** What each token of a text adds to each class's logit, and its contribution by group. Its arrays are reused. */
export class Ledger {
  /** For each token, one for each class. */
  logits = new Float64Array(0);
  /** For each token, one for each group. NaN where the group has booked nothing. */
  private contributions = new Float64Array(0);
  /** What a unit of each class's logit adds to a contribution. */
  readonly directions: Float64Array;
  private readonly tokens: Tokens;
  private readonly scales: Float64Array;
  private readonly groupNames: readonly string[];

  constructor(tokens: Tokens, scales: ArrayLike<number>, groupNames: readonly string[]) {
    this.tokens = tokens;
    this.scales = Float64Array.from(scales);
    this.directions = new Float64Array(scales.length);
    this.groupNames = groupNames;
  }

  /** Starts afresh, for the text that the tokens now hold. */
  open(): void {
    const logitCount = this.tokens.ownCount * this.scales.length;
    const contributionCount = this.tokens.ownCount * this.groupNames.length;
    this.logits = withCapacity(this.logits, logitCount).fill(0, 0, logitCount);
    this.contributions = withCapacity(this.contributions, contributionCount).fill(Number.NaN, 0, contributionCount);
  }

  /** Credits a token with `weight` times the margins from `at` on. `group` is an index into the groups' names. */
  book(index: number, group: number, margins: Float64Array, at: number, weight: number): void {
    const { logits, contributions, scales, directions } = this;
    const owner = this.tokens.ownerOf(index);
    let contribution = 0;
    for (let k = 0; k < scales.length; k++) {
      const logit = weight * scales[k] * margins[at + k];
      logits[owner * scales.length + k] += logit;
      contribution += directions[k] * logit;
    }
    const place = owner * this.groupNames.length + group;
    contributions[place] = (contributions[place] || 0) + contribution;
  }

  groupsOf(index: number): Record<string, number> {
    const { contributions, groupNames } = this;
    const groups: Record<string, number> = {};
    for (let group = 0; group < groupNames.length; group++) {
      const contribution = contributions[index * groupNames.length + group];
      if (!Number.isNaN(contribution)) groups[groupNames[group]] = contribution;
    }
    return groups;
  }
}

/** Margins that add nothing are not booked, so that their group is not named. */
export function addsAny(margins: Float64Array): boolean {
  for (let k = 0; k < margins.length; k++) if (margins[k] !== 0) return true;
  return false;
}
