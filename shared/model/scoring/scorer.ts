import type { Extractor } from "../../features/extractor.ts";
import { MOST_TEXTS } from "../../kernels/text/layout.ts";
import type { Target } from "../../labels.ts";
import { UNDETERMINED } from "../../languages/codes.ts";
import type { Tokens } from "../../text/tokens.ts";
import type { ModelData } from "../format/model-data.ts";
import { LanguageTeller } from "./language-teller.ts";
import type { Margins } from "./margins.ts";
import type { Verdict } from "./result.ts";

/** What takes one language's texts from tokens to verdicts. */
export interface Judge {
  readonly data: ModelData;
  readonly extractor: Extractor;
  readonly margins: Margins;
  readonly verdict: Verdict;
}

/** Takes a batch of texts to their verdicts, each by the judge of its language. All judges work on the same tokens. */
export class Scorer<Kind extends Judge = Judge> {
  /** It also takes the texts that none reads, to find their coverage. */
  readonly own: Kind;
  readonly tokens: Tokens;
  private readonly teller: LanguageTeller;
  private readonly loaders: ReadonlyMap<string, () => Kind>;
  /** Null for a language that none reads. */
  private readonly byLanguage = new Map<string, Kind | null>();
  // For each text of the batch.
  private readonly judges: Kind[];
  private readonly languages = new Array<string>(MOST_TEXTS).fill(UNDETERMINED);
  private readonly isRead = new Uint8Array(MOST_TEXTS);

  constructor(own: Kind, loaders: ReadonlyMap<string, () => Kind>) {
    this.own = own;
    this.tokens = own.extractor.tokens;
    this.loaders = loaders;
    this.teller = new LanguageTeller(own.data, own.extractor);
    this.judges = new Array<Kind>(MOST_TEXTS).fill(own);
  }

  /** Adds a text to the batch. With a `language`, it is taken to be in that one. */
  add(text: string, term?: Target, language?: string): void {
    this.own.extractor.tokenizer.append(text);
    this.route(language).endText(text, term);
  }

  addBytes(bytes: Uint8Array, start: number, end: number, language?: string): void {
    this.own.extractor.tokenizer.appendBytes(bytes, start, end);
    this.route(language).endText();
  }

  /** Scores the batch, a run of one judge's texts at a time. The verdict on each text must then be taken, once. */
  score(): void {
    const { judges, isRead } = this;
    const { textCount } = this.tokens;
    for (let first = 0, end = 1; first < textCount; first = end++) {
      const { extractor, margins } = judges[first];
      while (end < textCount && judges[end] === judges[first] && isRead[end] === isRead[first]) end++;
      extractor.analyse(first, end);
      if (isRead[first]) margins.sum(first, end);
    }
  }

  /** The next call overwrites the verdict. */
  takeVerdict(text: number): Verdict {
    const { verdict, margins } = this.judges[text];
    verdict.coverage = this.tokens.coverages[text];
    verdict.language = this.languages[text];
    return this.isRead[text] ? verdict.decide(margins.take(text)) : verdict.abstain();
  }

  /** Scores one text as a batch of its own. */
  decide(text: string, term?: Target, language?: string): Verdict {
    this.read(text, term, language);
    this.score();
    return this.takeVerdict(0);
  }

  /** Makes one text the whole batch, and returns its judge. */
  read(text: string, term?: Target, language?: string): Kind {
    this.tokens.clear();
    this.add(text, term, language);
    return this.judges[0];
  }

  judgeOf(text: number): Kind {
    return this.judges[text];
  }

  /** Finds the language of the text that was just appended, and who is to read it. */
  private route(given?: string): Extractor {
    const { textCount, textStarts, ownCount } = this.tokens;
    const text = textCount - 1;
    // Loading a judge may grow the memory, which detaches that view.
    const hasTokens = ownCount > textStarts[text];
    const language = this.teller.tell(given);
    const judge = language === this.own.data.languages[0] ? this.own : this.judgeFor(language);
    this.languages[text] = language;
    this.isRead[text] = +(judge !== null && hasTokens);
    this.judges[text] = judge ?? this.own;
    return this.judges[text].extractor;
  }

  private judgeFor(language: string): Kind | null {
    let judge = this.byLanguage.get(language);
    if (judge === undefined) {
      const { languages } = this.own.data;
      const isOwn = language === UNDETERMINED || languages.length === 0 || languages.includes(language);
      judge = this.loaders.get(language)?.() ?? (isOwn ? this.own : null);
      this.byLanguage.set(language, judge);
    }
    return judge;
  }
}
