import { InputError, option } from "../errors.ts";
import { isForPhrases } from "../features/recipes.ts";
import type { ByLabel, Label, Target } from "../labels.ts";
import type { StoredIdentifier } from "../languages/identifier.ts";
import { type Classifier, scorerOf } from "./classifier.ts";
import type { Explanation } from "./explaining/explanation.ts";
import { type ModelData, phraseModelOf, type TrainingRecord } from "./format/model-data.ts";
import { encodeFile, FORMAT_VERSION, verifyFile } from "./format/model-file.ts";
import { readModel } from "./format/model-header.ts";
import { upgrade } from "./format/upgrade.ts";
import { LanguageModels, type ReadShipped } from "./language-models.ts";
import { lookUp, type TermScores } from "./look-up.ts";
import { Batch, type VerdictTaker } from "./scoring/batch.ts";
import { type Details, namerOf, type Result, type Verdict } from "./scoring/result.ts";
import type { Scorer } from "./scoring/scorer.ts";
import { sentenceOpinions } from "./targets/sentence-opinions.ts";
import { TargetList } from "./targets/target-list.ts";
import { type TargetOptions, targetOpinions } from "./targets/target-opinions.ts";
import { bySentences, scoresTargets, type TargetJudge, TargetScorer } from "./targets/target-scorer.ts";

export interface ModelInfo {
  readonly id: string;
  readonly recipe: string;
  /** The codes of the languages that it reads. With none, it scores every text. */
  readonly languages: readonly string[];
  readonly classes: readonly Label[];
  /** The class shares that the probabilities are calibrated for. */
  readonly classShares: ByLabel<number>;
  readonly words: number;
  readonly lexicons: readonly string[];
  readonly vectorDimensions: number;
  readonly training: TrainingRecord;
  /** By language, how each model that its file holds besides was trained. */
  readonly joined: Readonly<Record<string, TrainingRecord>>;
}

export interface LanguageOption {
  /** An ISO 639-1 code. Every text is taken to be in that language. */
  readonly language?: string;
}

export interface DetailOptions extends LanguageOption, TargetOptions {
  /** Whether each sentence gets an answer too. */
  readonly sentences?: boolean;
}

export interface ScoreOptions extends DetailOptions {
  /** A phrase of the text, to get its sentiment in that context in place of the whole text's. */
  readonly term?: Target;
}

const hasTargets = ({ targets, target }: TargetOptions): boolean => targets !== undefined || target !== undefined;

export const asksForDetails = (options: DetailOptions): boolean => hasTargets(options) || Boolean(options.sentences);

/** How many tokens an explanation would have, and the groups that it may name. */
export interface Outline {
  readonly tokens: number;
  readonly groups: readonly string[];
}

/** What a model may need of the release that runs it. */
export interface Release {
  /** A file of format 1 has no identifier, and borrows one. */
  readonly borrowIdentifier?: () => Promise<StoredIdentifier | undefined>;
  readonly readShipped?: ReadShipped;
}

const UNNAMED = "The given data";

export class Model {
  /** The file's checksum: the same for the same model, wherever it is stored. */
  readonly id: string;
  /** The model file. Write these bytes to save the model. */
  readonly bytes: Uint8Array;
  /** @internal */
  readonly data: ModelData;
  /** @internal */
  readonly languageModels: LanguageModels;
  /** For whole texts, as against phrases. */
  private readonly whole: Scorer<Classifier>;
  private phrases?: Scorer<Classifier>;
  private besideDetails?: Scorer;
  private targets?: TargetScorer;

  /** @internal The bytes must have been verified, and be in the present format. */
  constructor(bytes: Uint8Array, name = UNNAMED, readShipped?: ReadShipped) {
    ({ id: this.id, data: this.data } = readModel(bytes, name));
    this.bytes = bytes;
    this.languageModels = new LanguageModels(this.data, readShipped);
    this.whole = scorerOf(this.data, this.languageModels);
  }

  /** @internal `name` stands for the bytes in messages. */
  static async fromBytes(bytes: Uint8Array, name = UNNAMED, release: Release = {}): Promise<Model> {
    const isCurrent = (await verifyFile(bytes, name)) === FORMAT_VERSION;
    const current = isCurrent ? bytes : await upgrade(bytes, name, await release.borrowIdentifier?.());
    return new Model(current, name, release.readShipped);
  }

  /** @internal */
  static async of(data: ModelData, readShipped?: ReadShipped): Promise<Model> {
    return new Model(await encodeFile("sentiment", data), UNNAMED, readShipped);
  }

  /** @internal A model of other data, which reaches the same shipped models. */
  with(data: ModelData): Promise<Model> {
    return Model.of(data, this.languageModels.readShipped);
  }

  /** @internal Whether every text that it scores comes with a phrase. */
  get scoresPhrases(): boolean {
    return isForPhrases(this.data.recipe);
  }

  score(text: string, options?: ScoreOptions): Result {
    const verdict = this.decide(text, options);
    return this.withDetails(verdict.toResult(), text, verdict, options);
  }

  /** @internal Refuses targets that are malformed, or that this model cannot score. A job calls it before any work. */
  checkTargets(options: TargetOptions): void {
    if (hasTargets(options) && !scoresTargets(this.data)) {
      throw new InputError(
        "This model cannot score targets, as the shipped English one can. Use that one, or leave the targets out.",
      );
    }
    if (options.targets !== undefined) TargetList.of(options.targets);
  }

  /**
   * @internal The answers for a text's targets and sentences, for options that have been checked. `verdict` is the one on
   * the text, or on the `term`. It needs any batch but a `batchForDetails` to be empty.
   */
  detailsOf(text: string, verdict: Verdict, options: ScoreOptions): Details {
    const ofWhole = options.term === undefined ? verdict : this.decide(text, { language: options.language });
    const whole = ofWhole.toOpinion();
    const { language } = ofWhole;
    const targets = hasTargets(options) && targetOpinions(this.targetJudge(language), text, whole, options);
    const ofSentences = options.sentences ? sentenceOpinions(this.whole, text, whole, language) : {};
    return targets ? Object.assign({ targets }, ofSentences) : ofSentences;
  }

  /** @internal The next call overwrites the verdict. */
  decide(text: string, options?: ScoreOptions): Verdict {
    return this.scorerFor(options?.term).decide(text, options?.term, options?.language);
  }

  /** The same results as from `score`, and faster: the texts are read in batches. */
  scoreAll(texts: Iterable<string>, options: DetailOptions = {}): Result[] {
    if (typeof texts === "string") throw new TypeError("scoreAll takes a list of texts. For one text, call score.");
    // An iterator might use this model in the middle of a batch.
    const all = Array.isArray(texts) ? texts : [...texts];
    if (asksForDetails(options)) {
      this.checkTargets(options);
      return all.map((text) => this.score(text, options));
    }
    const results: Result[] = [];
    const batch = this.batch((verdict) => results.push(verdict.toResult()), options.language);
    for (let at = 0; at < all.length; at++) batch.add(all[at]);
    batch.flush();
    return results;
  }

  /** @internal For jobs that score many texts. */
  batch(take: VerdictTaker, language?: string): Batch {
    return new Batch(this.whole, take, language);
  }

  /** @internal A batch with tokens of its own, so that `take` may call `detailsOf`. */
  batchForDetails(take: VerdictTaker, language?: string): Batch {
    this.besideDetails ??= scorerOf(this.data, this.languageModels);
    return new Batch(this.besideDetails, take, language);
  }

  /** @internal */
  outlineOf(text: string, { term, language }: ScoreOptions = {}): Outline {
    const { extractor, explainer } = this.scorerFor(term).read(text, term, language);
    return { tokens: extractor.tokens.ownCount, groups: explainer.groupNames };
  }

  /** The result, with each token's span and exact contribution. */
  explain(text: string, options?: ScoreOptions): Explanation {
    const verdict = this.decide(text, options);
    const { explainer } = this.scorerFor(options?.term).judgeOf(0);
    return this.withDetails(explainer.explain(text, verdict), text, verdict, options);
  }

  /** What the lexicons say of a word or a bigram: those of the `language`'s model, or else this one's own. */
  lookUp(term: string, { language }: LanguageOption = {}): TermScores {
    const { extractor, data } = language === undefined ? this.whole.own : this.whole.read("", undefined, language);
    return lookUp(term, extractor, data.resources.lexicons);
  }

  get info(): ModelInfo {
    const { recipe, languages, classes, classShares, resources, training } = this.data;
    return {
      id: this.id,
      recipe,
      languages: [...new Set([...languages, ...this.languageModels.codes])],
      classes,
      classShares: namerOf(classes)(classShares),
      words: resources.vocabulary.size - 1,
      lexicons: resources.lexicons.map(({ name }) => name),
      vectorDimensions: resources.vectors?.dimensions ?? 0,
      training,
      joined: this.languageModels.trainingOfJoined(),
    };
  }

  private withDetails<Answer extends Result>(
    answer: Answer,
    text: string,
    verdict: Verdict,
    options?: ScoreOptions,
  ): Answer {
    if (!options || !asksForDetails(options)) return answer;
    this.checkTargets(options);
    return Object.assign(answer, this.detailsOf(text, verdict, options));
  }

  private targetJudge(language: string): TargetJudge {
    if (this.languageModels.codes.includes(language)) return bySentences(this.whole, language);
    this.targets ??= new TargetScorer(this.whole);
    return this.targets;
  }

  private scorerFor(term?: Target): Scorer<Classifier> {
    if (term === undefined || this.scoresPhrases) return this.whole;
    if (this.phrases) return this.phrases;
    const data = phraseModelOf(this.data);
    if (!data) {
      throw new InputError(
        `This model cannot score a phrase. Use the default one, or one trained with ${option("recipe", "phrase")} or term.`,
      );
    }
    this.phrases = scorerOf(data);
    return this.phrases;
  }
}
