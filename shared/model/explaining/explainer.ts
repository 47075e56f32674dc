import { tokenSpansIn } from "../../text/token-spans.ts";
import { AFFIRMATIVE, KIND_NAMES, type Tokens } from "../../text/tokens.ts";
import { UNKNOWN } from "../../text/vocabulary.ts";
import type { ModelData } from "../format/model-data.ts";
import { namerOf, type Verdict } from "../scoring/result.ts";
import type { Contribution, ExplainedToken, Explanation } from "./explanation.ts";
import { Ledger } from "./ledger.ts";

/** How a kind of model shares out the margins of the text that was just scored. */
export interface Booker {
  /** Of groups that share a name, the first takes the bookings of all. */
  readonly groupNames: readonly string[];
  bookAll(ledger: Ledger): void;
}

/** Turns a booker's margins into each token's contribution. */
export class Explainer {
  readonly groupNames: readonly string[];
  private readonly tokens: Tokens;
  private readonly booker: Booker;
  private readonly ledger: Ledger;
  private readonly byLabel: ReturnType<typeof namerOf>;
  /** Those of one token, or of the baseline. */
  private readonly logits: Float64Array;

  constructor({ classes, calibration }: ModelData, tokens: Tokens, booker: Booker) {
    this.groupNames = booker.groupNames;
    this.tokens = tokens;
    this.booker = booker;
    this.ledger = new Ledger(tokens, calibration.scales, booker.groupNames);
    this.byLabel = namerOf(classes);
    this.logits = new Float64Array(classes.length);
  }

  /** `verdict` is what scoring the text has just given. */
  explain(text: string, verdict: Verdict): Explanation {
    const { ledger } = this;
    const { directions } = ledger;
    for (let k = 0; k < directions.length; k++) {
      const towardWinner = k === verdict.winner ? 1 : -1 / (directions.length - 1);
      directions[k] = verdict.hasScore ? verdict.polarities[k] : towardWinner;
    }
    ledger.open();
    if (!verdict.isUnknown) this.booker.bookAll(ledger);
    return Object.assign(verdict.toResult(), { baseline: this.baselineOf(verdict), tokens: this.describe(text) });
  }

  /** The baseline is the rest: the bias, and the compiled tables' rounding. So the sum is exact. */
  private baselineOf(verdict: Verdict): Contribution {
    const { logits, ledger, tokens } = this;
    let sum = 0;
    for (let k = 0; k < logits.length; k++) {
      let rest = verdict.logits[k];
      for (let index = 0; index < tokens.ownCount; index++) rest -= ledger.logits[index * logits.length + k];
      logits[k] = rest;
      sum += rest;
    }
    for (let k = 0; k < logits.length; k++) logits[k] -= sum / logits.length;
    return { contribution: this.contributionOf(logits), logits: this.byLabel(logits) };
  }

  private describe(text: string): ExplainedToken[] {
    const { logits, ledger, tokens } = this;
    const { count, kinds, starts, ends } = tokenSpansIn(text, tokens);
    const described = new Array<ExplainedToken>(count);
    for (let index = 0; index < count; index++) {
      for (let k = 0; k < logits.length; k++) logits[k] = ledger.logits[index * logits.length + k];
      described[index] = {
        text: text.slice(starts[index], ends[index]),
        start: starts[index],
        end: ends[index],
        kind: KIND_NAMES[kinds[index]],
        negated: tokens.contexts[index] !== AFFIRMATIVE,
        known: tokens.ids[index] !== UNKNOWN,
        contribution: this.contributionOf(logits),
        logits: this.byLabel(logits),
        groups: ledger.groupsOf(index),
      };
    }
    return described;
  }

  private contributionOf(logits: Float64Array): number {
    let contribution = 0;
    for (let k = 0; k < logits.length; k++) contribution += this.ledger.directions[k] * logits[k];
    return contribution;
  }
}
