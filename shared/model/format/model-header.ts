import * as z from "zod/mini";
import { InputError } from "../../errors.ts";
import { LINEAR_RECIPE_NAMES, RECIPES } from "../../features/recipes.ts";
import type { Resources } from "../../features/resources.ts";
import { MOST_CLASSES } from "../../labels.ts";
import { LOSSES } from "../../learn/svm.ts";
import { POLARITIES } from "../../text/own-words.ts";
import type { Head, ModelData } from "./model-data.ts";
import { weightWidthOf } from "./model-data.ts";
import { decodeFile, FORMAT_VERSION } from "./model-file.ts";

// What a sentiment model's header holds. A change to it needs a new format version, and a step in upgrade.ts.

const [number, string, boolean] = [z.number(), z.string(), z.boolean()];
const [numbers, strings] = [z.array(number), z.array(string)];
const [bytes, shorts, floats] = [z.instanceof(Uint8Array), z.instanceof(Int16Array), z.instanceof(Float32Array)];

const integers = z.instanceof(Int32Array);

const table = z.object({ width: number, seeds: z.instanceof(Uint16Array), cells: integers });
const perceptron = z.object({ classCount: number, bits: number, weights: bytes });
export const TaggerHeader = z.object({ profiles: table, perceptron });
export const ParserHeader = z.object({ tagger: TaggerHeader, moves: perceptron, relations: perceptron });

const resources: z.ZodMiniType<Resources> = z.object({
  language: z.object({
    negators: strings,
    stopWords: strings,
    contrasts: strings,
    intensifiers: strings,
    negates: z.optional(z.enum(["backward", "either way"])),
    elides: z.optional(boolean),
    foldsMarks: z.optional(boolean),
    dictionary: z.optional(table),
  }),
  vocabulary: z.object({ size: number, ids: table, spellings: bytes }),
  lexicons: z.array(
    z.object({
      name: string,
      hasContexts: boolean,
      isManual: boolean,
      step: number,
      typicalScore: number,
      unigrams: shorts,
      bigrams: table,
      pairs: z.optional(z.object({ scores: table, phrases: table })),
    }),
  ),
  vectors: z.optional(z.object({ dimensions: number, step: number, values: z.instanceof(Int8Array) })),
  clusters: z.optional(z.instanceof(Uint16Array)),
  blind: z.optional(bytes),
  substitutions: z.optional(z.array(z.tuple([strings, string]))),
  tagger: z.optional(TaggerHeader),
  parser: z.optional(ParserHeader),
});

const label = string;
const training = {
  rowsByLabel: z.record(label, number),
  loss: z.enum(LOSSES),
  seed: number,
  folds: number,
  crossValidated: z.object({ accuracy: number, macroRecall: number, fAvg: number }),
  from: z.optional(string),
};
const outline = {
  parameters: z.catchall(
    z.object({ beforeContrast: number, afterContrast: number, intensified: number, emphasised: number }),
    number,
  ),
  classes: z.array(label),
  classShares: numbers,
  calibration: z.object({ scales: numbers, offsets: numbers }),
};

const linearHead = {
  recipe: z.enum(LINEAR_RECIPE_NAMES),
  ...outline,
  training: z.object({ ...training, cost: number, without: z.optional(strings), firstCost: z.optional(number) }),
  weights: table,
  certainty: table,
  compiled: z.optional(
    z.object({ words: floats, idCount: number, extremes: floats, bigrams: table, bigramStep: number }),
  ),
};

const layer = z.object({
  network: z.object({
    lanes: number,
    hidden: number,
    inputs: strings,
    first: floats,
    second: floats,
    words: integers,
    own: floats,
  }),
  classCount: number,
  readout: floats,
  direct: floats,
});
const contextHead = { recipe: z.literal("context"), ...outline, training: z.object(training), layer, rows: integers };

const hasWeightsFor = (head: Head, classCount: number): boolean =>
  head.recipe === "context" ? head.layer.classCount === classCount : head.weights.width === weightWidthOf(classCount);

const agreesWithItself = [
  z.refine<Head>(
    (head) =>
      head.classes.length > 1 &&
      head.classes.length <= MOST_CLASSES &&
      hasWeightsFor(head, head.classes.length) &&
      [head.classShares, ...Object.values(head.calibration)].every(({ length }) => length === head.classes.length),
    { path: ["classes"] },
  ),
  z.refine<Head>(
    ({ recipe, parameters }) => Object.keys(parameters).every((key) => key in RECIPES[recipe].parameters),
    {
      path: ["parameters"],
    },
  ),
];

const surroundings = {
  kind: z.literal("sentiment"),
  version: z.literal(FORMAT_VERSION),
  /** An upgraded model keeps the id that it had. */
  id: z.optional(string),
  languages: strings,
  term: z.optional(z.object(linearHead).check(...agreesWithItself)),
  targets: z.optional(z.object({ layers: z.array(layer), aspects: strings })),
  resources,
  languageModels: z.optional(z.record(string, z.union([bytes, string]))),
  ownWords: z.optional(z.array(z.object({ term: string, polarity: z.enum(POLARITIES) }))),
  identifier: z.optional(
    z.object({ codes: strings, priors: shorts, lean: number, keys: table, evidence: bytes, english: bytes }),
  ),
};

const [ContextHeader, LinearHeader] = [
  z.object({ ...surroundings, ...contextHead }).check(...agreesWithItself),
  z.object({ ...surroundings, ...linearHead }).check(...agreesWithItself),
];

/** Reads a verified file of the present format. */
export function readModel(file: Uint8Array, name: string): { id: string; data: ModelData } {
  const { checksum, header } = decodeFile(file, name);
  const parsed = (header.recipe === "context" ? ContextHeader : LinearHeader).safeParse(header);
  if (!parsed.success) {
    const field = parsed.error.issues[0].path.join(".");
    throw new InputError(
      `${name} is not a sentiment model that this release knows: its "${field}" is not as expected. Check its path, or upgrade Undertone.`,
    );
  }
  const { kind, version, id = checksum, ...data } = parsed.data;
  return { id, data };
}
