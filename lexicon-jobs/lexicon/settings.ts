import { InputError, listed, option, quote } from "../../shared/errors.ts";
import { checkClasses, type Label, plainLabel } from "../../shared/labels.ts";
import { languageName } from "../../shared/languages/codes.ts";
import { choiceIn, type LanguageChoice, requireNegators } from "../../shared/languages/language-choice.ts";
import { loadRules } from "../../shared/languages/load-rules.ts";
import { DEFAULT_SEEDS, hashtagSeeds, type LabelSource, type Seeds, SIDES } from "../../shared/lexicon/seeds.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { normalForms } from "../../shared/text/normal-forms.ts";

export interface LexiconSettings extends ReadOptions, LanguageChoice {
  /** Build a lexicon for each of these classes against the rest, in place of one of sentiment. */
  readonly classes?: readonly string[];
  /**
   * Where labels come from. By default the label column. In a file without one, emoticons and emoji, or with `classes`
   * each class's name as a hashtag.
   */
  readonly labels?: LabelSource;
  /** By class, in place of the default seeds. Hashtags, unless `labels` says otherwise; the "#" may be left out. */
  readonly seeds?: Seeds;
  /** Drop posts that are in another language than English. */
  readonly englishOnly?: boolean;
  /** Score non-contiguous pairs too. */
  readonly pairs?: boolean;
  /** Keep a term that this many posts of one class have; 5 by default. */
  readonly minCount?: number;
}

export const DEFAULT_MIN_COUNT = 5;

/** Throws unless a lexicon can be built in that language with those settings. */
export function checkedChoice(settings: LexiconSettings): LanguageChoice {
  const choice = choiceIn(settings);
  const { language = "en" } = choice;
  if (settings.englishOnly && language !== "en") {
    throw new InputError(
      `The corpus is in ${languageName(language)}, so ${option("englishOnly")} would drop its posts. Leave it out.`,
    );
  }
  requireNegators(choice);
  return choice;
}

/** The user's own classes, as listed or as the seeds name them. Undefined for a sentiment lexicon. */
export function ownClassesOf({ classes, seeds }: LexiconSettings): Label[] | undefined {
  if (classes) return checkClasses(classes);
  const names = seeds && Object.keys(seeds);
  return !names || SIDES.some((side) => names.map(plainLabel).includes(side)) ? undefined : checkClasses(names);
}

export function labelSourceOf(settings: LexiconSettings, hasLabelColumn: boolean): LabelSource {
  const { labels, seeds, classes } = settings;
  if (labels === "column" && seeds)
    throw new InputError("Seeds have no use with labels from a column. Drop one of the two.");
  if (labels) return labels;
  if (hasLabelColumn && !seeds) return "column";
  return seeds || classes ? "hashtags" : "emoticons+emoji";
}

/** In normal form, under each class's own spelling. Undefined when the labels come from a column. */
export async function seedsOf(settings: LexiconSettings, source: LabelSource): Promise<Seeds | undefined> {
  if (source === "column") return undefined;
  const classes = ownClassesOf(settings);
  if (settings.seeds) return checkSeeds(settings.seeds, classes ?? SIDES, source);
  if (!classes) return source === "hashtags" ? hashtagsOf(choiceIn(settings)) : DEFAULT_SEEDS[source];
  if (source !== "hashtags") {
    throw new InputError(
      `Labels from ${source} are only positive or negative. Give each class its own with ${option("seeds")}.`,
    );
  }
  return checkSeeds(Object.fromEntries(classes.map((name) => [name, [hashtagOf(name)]])), classes, source);
}

async function hashtagsOf({ language = "en" }: LanguageChoice): Promise<Seeds> {
  const rules = await loadRules(language);
  if (rules) return hashtagSeeds(rules);
  throw new InputError(
    `Undertone has no seed hashtags for ${languageName(language)}. Give some with ${option("seeds")}.`,
  );
}

function hashtagOf(name: Label): string {
  const hashtag = `#${name.replace(/^#|\s/g, "")}`;
  if (normalForms(hashtag).length === 1) return hashtag;
  throw new InputError(
    `The class ${quote(name)} cannot be written as a hashtag. Give ${option("seeds")}, or name the column of labels ` +
      `with ${option("labelColumn")}.`,
  );
}

function checkSeeds(seeds: Seeds, classes: readonly Label[], source: LabelSource): Seeds {
  const classBySeed = new Map<string, Label>();
  for (const [spelling, given] of Object.entries(seeds)) {
    const name = classes.find((each) => plainLabel(each) === plainLabel(spelling));
    if (name === undefined) {
      throw new InputError(
        `There are seeds for ${quote(spelling)}, but the classes are ${listed(classes)}. ` +
          `Remove those seeds, or list every class in ${option("classes")}.`,
      );
    }
    for (const seed of given.map((each) => normalSeed(each, source))) {
      const other: Label = classBySeed.get(seed) ?? name;
      if (other !== name)
        throw new InputError(`The seed ${quote(seed)} is both ${other} and ${name}. Keep one of the two.`);
      classBySeed.set(seed, name);
    }
  }
  const seedsOfClass = (name: Label): string[] => {
    const own = [...classBySeed.keys()].filter((seed) => classBySeed.get(seed) === name);
    if (own.length === 0) throw new InputError(`The class ${quote(name)} has no seeds. Add one to ${option("seeds")}.`);
    return own;
  };
  return Object.fromEntries(classes.map((name) => [name, seedsOfClass(name)]));
}

function normalSeed(seed: string, source: LabelSource): string {
  const forms = normalForms(source === "hashtags" && !seed.startsWith("#") ? `#${seed}` : seed);
  if (forms.length !== 1) throw new InputError(`The seed ${quote(seed)} is not one token. Give one on each line.`);
  return forms[0];
}
