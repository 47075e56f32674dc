import { InputError, listed, option, quote } from "./errors.ts";

export const LABELS = ["positive", "negative", "neutral"] as const;
export type Sentiment = (typeof LABELS)[number];
/** A sentiment, or one of the user's own classes. */
export type Label = Sentiment | (string & {});

/** The answer for a text that is empty, or in a language that the model does not read. */
export const UNKNOWN_LABEL = "unknown";
export type Answer = Label | typeof UNKNOWN_LABEL;

/** A value for each of a model's classes. */
export type ByLabel<Value> = Partial<Record<Sentiment, Value>> & Record<string, Value>;

export const MOST_CLASSES = 64;
/** In bytes. */
const LONGEST_CLASS = 64;

export const areSentiments = (classes: readonly Label[]): boolean =>
  classes.every((label) => LABELS.includes(label as Sentiment));

/** Whether a result has a `score`. */
export const hasPolarity = (classes: readonly Label[]): boolean =>
  areSentiments(classes) || (classes.includes("positive") && classes.includes("negative"));

/** The labels that a model's data may have. A model of two sentiments is measured on all three. */
export const labelsFor = (classes: readonly Label[]): readonly Label[] => (areSentiments(classes) ? LABELS : classes);

/** Spellings of a label that differ only in this are the same. A data frame writes the label 1 as 1.0. */
export const plainLabel = (spelling: string): string =>
  spelling
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/^__label__|\.0*$/g, "");

/** The user's classes, checked. Sentiments get their usual spelling, and if there are no others their usual order. */
export function checkClasses(given: readonly string[]): Label[] {
  const refuse = (problem: string): never => {
    throw new InputError(`${problem} Change ${option("classes")}.`);
  };
  if (!Array.isArray(given) || given.length < 2) refuse("A list of at least two classes is needed.");
  const classes = given.map(
    (name) => LABELS.find((label) => label === plainLabel(String(name))) ?? String(name).trim(),
  );
  for (const [at, name] of classes.entries()) {
    const plain = plainLabel(name);
    if (at === MOST_CLASSES) refuse(`${quote(name)} is class number ${at + 1}, and the limit is ${MOST_CLASSES}.`);
    if (plain === UNKNOWN_LABEL)
      refuse(`${quote(name)} is the answer for a text that cannot be read, and not a class.`);
    if (classes.slice(0, at).map(plainLabel).includes(plain)) refuse(`The class ${quote(name)} is named twice.`);
    if (plain === "" || /\p{Cc}/u.test(name) || new TextEncoder().encode(name).length > LONGEST_CLASS)
      refuse(`${quote(name)} is no name for a class, which has 1 to ${LONGEST_CLASS} bytes on one line.`);
  }
  return areSentiments(classes) ? LABELS.filter((label) => classes.includes(label)) : classes;
}

/**
 * A phrase in a text: its characters, the inclusive indexes of its whitespace-separated words, or its place as in
 * `text.slice(from, to)`.
 */
export type Target =
  string | { readonly start: number; readonly end: number } | { readonly from: number; readonly to: number };

/** A labelled text. */
export interface Example {
  readonly text: string;
  readonly label: Label;
  /** For a recipe that scores phrases: the phrase that the label is about. */
  readonly term?: Target;
  /** Where the row came from, for messages. */
  readonly place?: string;
  /** How much the row counts in training; 1 unless given. */
  readonly weight?: number;
  /** Rows from a named source get a bias of their own, so that its annotators' habits do not become the model's. */
  readonly source?: string;
}

/** The classes that occur, after checking that the examples can be learned from. By default they are the sentiments. */
export function labelsOf(examples: readonly Example[], classes: readonly Label[] = LABELS): Label[] {
  const [allowed, found] = [new Set(classes), new Set<Label>()];
  for (const [index, { label, weight = 1 }] of examples.entries()) {
    found.add(label);
    if (!allowed.has(label)) {
      const remedy = `Use ${listed(classes)}, or list it in ${option("classes")}.`;
      throw new InputError(`Example ${index + 1} has the label ${quote(String(label))}. ${remedy}`);
    }
    if (!(weight > 0 && weight < Infinity)) {
      throw new InputError(`Example ${index + 1} has the weight ${weight}. Use a number above 0.`);
    }
  }
  const labels = classes.filter((label) => found.has(label));
  if (labels.length === 0)
    throw new InputError("There are no labelled rows to train on. Add rows with a label and a text.");
  if (labels.length === 1) {
    throw new InputError(`Every row is ${labels[0]}, and training needs at least two classes. Add rows of another.`);
  }
  return labels;
}

/** The classes to train: the sentiments that occur, or the user's own, which must each have a row. */
export function classesOf(examples: readonly Example[], given?: readonly string[]): Label[] {
  const classes = given && checkClasses(given);
  const absent = classes?.find((name) => !examples.some(({ label }) => label === name));
  if (absent === undefined || examples.length === 0) return labelsOf(examples, classes);
  throw new InputError(`The class ${quote(absent)} has no rows. Add some, or take it out of ${option("classes")}.`);
}
