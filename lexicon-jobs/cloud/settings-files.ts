import { z } from "zod";
import { InputError, isInputError } from "../../shared/errors.ts";
import { checkClasses } from "../../shared/labels.ts";
import { checkLanguage } from "../../shared/languages/codes.ts";
import { LOSSES } from "../../shared/learn/svm.ts";
import { LABEL_SOURCES } from "../../shared/lexicon/seeds.ts";
import { NamedTargets } from "../../shared/model/targets/target-schema.ts";
import { FORMATS, QUOTINGS, type ReadOptions } from "../../shared/records/layout.ts";
import { textOf } from "../../shared/records/read/decode.ts";
import { DATE_ORDERS, INTERVALS, type ReportSettings } from "../../shared/report/settings.ts";
import type { SampleSettings } from "../../shared/sample/settings.ts";
import { OUTPUT_FORMATS } from "../annotate/output-plan.ts";
import { mapAll } from "../in-order.ts";
import type { LexiconSettings } from "../lexicon/settings.ts";
import type { Store } from "../store.ts";
import type { Entry } from "./bucket.ts";
import { settingsKeysOf } from "./inputs.ts";

type Shape<Options> = { [Name in keyof Options]?: z.ZodType<Options[Name]> };

const name = z.string().min(1);
const seeds = z.array(name).min(1).readonly();
const language = name.transform(checkLanguage);
const READING = {
  format: z.enum(FORMATS),
  encoding: name,
  sheet: name,
  header: z.boolean(),
  quotes: z.enum(QUOTINGS),
  textColumn: name,
  idColumn: name,
  labelColumn: name,
  labelMap: name,
} satisfies Shape<ReadOptions>;

const REPORTING = {
  by: z.union([name, z.array(name).readonly()]),
  time: name,
  timeZone: name,
  interval: z.enum(INTERVALS),
  dateOrder: z.enum(DATE_ORDERS),
} satisfies Shape<ReportSettings>;

export const CorpusSettings = z
  .strictObject({
    ...READING,
    classes: z.array(name).readonly(),
    labels: z.enum(LABEL_SOURCES),
    seeds: z.record(name, seeds),
    language,
    negators: z.array(name).readonly(),
    stopWords: z.array(name).readonly(),
    englishOnly: z.boolean(),
    pairs: z.boolean(),
    minCount: z.int().min(1),
  } satisfies Shape<LexiconSettings>)
  .partial();

export const InboxSettings = z
  .strictObject({
    ...READING,
    output: z.enum(OUTPUT_FORMATS),
    keep: z.array(name).readonly(),
    verbatim: z.boolean(),
    model: name,
    language,
    targets: NamedTargets,
    targetColumn: name,
    sentences: z.boolean(),
    sample: z
      .strictObject({ size: z.int(), seed: z.int(), uncertain: z.boolean() } satisfies Shape<SampleSettings>)
      .partial(),
    report: z.boolean(),
    ...REPORTING,
  })
  .partial();

export const LabelledSettings = z
  .strictObject({
    ...READING,
    classes: z.array(z.string()).transform(checkClasses),
    language,
    cost: z.number().positive(),
    loss: z.enum(LOSSES),
    seed: z.int32().min(0),
  })
  .partial();

const MOST_BYTES = 1_000_000;

/** Reads settings files, and gives a function that finds the nearest one to a key. */
export async function readSettings<Schema extends z.ZodObject>(
  storeOf: (entry: Entry) => Store,
  entries: readonly Entry[],
  schema: Schema,
): Promise<(key: string) => z.infer<Schema>> {
  const byKey = new Map(
    await mapAll(entries, async (entry) => [entry.key, await parse(storeOf(entry), entry, schema)] as const),
  );
  const defaults = schema.parse({});
  return (key) =>
    settingsKeysOf(key)
      .map((place) => byKey.get(place))
      .find(Boolean) ?? defaults;
}

async function parse<Schema extends z.ZodObject>(store: Store, entry: Entry, schema: Schema): Promise<z.infer<Schema>> {
  const refuse = (problem: string): never => {
    throw new InputError(
      `${entry.key}: ${problem}. Give a JSON object with any of ${Object.keys(schema.shape).join(", ")}.`,
    );
  };
  if (entry.size > MOST_BYTES) refuse(`it is larger than ${MOST_BYTES} bytes`);
  const text = await textOf(entry.key, store.read(entry.key));
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    if (isInputError(error)) throw new InputError(`${entry.key}: ${error.message}`);
    if (!(error instanceof z.ZodError)) return refuse("it is not JSON");
    const [{ path, message }] = error.issues;
    return refuse(path.length > 0 ? `${path.join(".")}: ${message}` : message);
  }
}
