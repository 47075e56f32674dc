import { AFFIRMATIVE, KIND_NAMES, type Tokens } from "../../text/tokens.ts";
import { UNKNOWN } from "../../text/vocabulary.ts";
import type { ModelData } from "../format/model-data.ts";
import { namerOf, type Verdict } from "../scoring/result.ts";
import type { Contribution, ExplainedToken, Explanation } from "./explanation.ts";

/** Credits a token with `weight` times these margins, under a group's name. */
export type Book = (index: number, group: string, margins: ArrayLike<number>, weight: number) => void;

/** How a kind of model shares out the margins of the text that was just scored. */
export interface Booker {
  readonly groupNames: readonly string[];
  bookAll(book: Book): void;
}

/** What a token adds to each class's logit, and its contribution by group. */
interface Account {
  readonly logits: number[];
  readonly groups: Record<string, number>;
}

/** Turns a booker's margins into each token's contribution. */
export class Explainer {
  readonly groupNames: readonly string[];
  private readonly data: ModelData;
  private readonly tokens: Tokens;
  private readonly booker: Booker;
  private readonly byLabel: ReturnType<typeof namerOf>;
  /** What a unit of each class's logit adds to a contribution. */
  private directions: ArrayLike<number> = [];

  constructor(data: ModelData, tokens: Tokens, booker: Booker) {
    this.groupNames = booker.groupNames;
    this.data = data;
    this.tokens = tokens;
    this.booker = booker;
    this.byLabel = namerOf(data.classes);
  }

  /** `verdict` is what scoring the text has just given. */
  explain(text: string, verdict: Verdict): Explanation {
    const { tokens } = this;
    const { classes } = this.data;
    const towardWinner = (_: unknown, k: number): number => (k === verdict.winner ? 1 : -1 / (classes.length - 1));
    this.directions = verdict.hasScore ? verdict.polarities : classes.map(towardWinner);
    const accounts = Array.from({ length: tokens.ownCount }, () => ({
      logits: this.data.classes.map(() => 0),
      groups: {},
    }));
    if (!verdict.isUnknown)
      this.booker.bookAll((index, group, margins, weight) =>
        this.book(accounts[tokens.ownerOf(index)], group, margins, weight),
      );
    // The baseline is the rest: the bias, and the compiled tables' rounding. So the sum is exact.
    const rest = this.data.classes.map((_, k) =>
      accounts.reduce((left, { logits }) => left - logits[k], verdict.logits[k]),
    );
    const mean = rest.reduce((sum, logit) => sum + logit) / rest.length;
    const baseline = this.contributionOf(rest.map((logit) => logit - mean));
    return Object.assign(verdict.toResult(), { baseline, tokens: this.describe(text, tokens, accounts) });
  }

  private book({ logits, groups }: Account, group: string, margins: ArrayLike<number>, weight: number): void {
    const { scales } = this.data.calibration;
    let contribution = 0;
    for (let k = 0; k < logits.length; k++) {
      const logit = weight * scales[k] * margins[k];
      logits[k] += logit;
      contribution += this.directions[k] * logit;
    }
    groups[group] = (groups[group] ?? 0) + contribution;
  }

  private describe(text: string, tokens: Tokens, accounts: readonly Account[]): ExplainedToken[] {
    const indexAt = stringIndexer(tokens.memory.input);
    return accounts.map((account, index) => {
      const start = indexAt(tokens.starts[index]);
      const end = indexAt(tokens.ends[index]);
      const { contribution, logits } = this.contributionOf(account.logits);
      return {
        text: text.slice(start, end),
        start,
        end,
        kind: KIND_NAMES[tokens.kinds[index]],
        negated: tokens.contexts[index] !== AFFIRMATIVE,
        known: tokens.ids[index] !== UNKNOWN,
        contribution,
        logits,
        groups: account.groups,
      };
    });
  }

  private contributionOf(logits: readonly number[]): Contribution {
    return {
      contribution: logits.reduce((sum, logit, k) => sum + this.directions[k] * logit, 0),
      logits: this.byLabel(logits),
    };
  }
}

/** Turns byte offsets, given in rising order, into indexes of the string. */
function stringIndexer(bytes: Uint8Array): (offset: number) => number {
  let at = 0;
  let index = 0;
  return (offset) => {
    for (; at < offset; at++) if (bytes[at] >> 6 !== 2) index += bytes[at] >= 0xf0 ? 2 : 1;
    return index;
  };
}
