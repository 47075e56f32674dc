import { z } from "zod";
import { Id } from "./requests.ts";
import type { RouteName } from "./routes.ts";

// Objects are open, so that a client made from them survives a new field.
const ByLabel = z.record(z.string(), z.number()).describe("A number for each of the model's classes");
const Contribution = z.looseObject({ contribution: z.number(), logits: ByLabel });

const Token = Contribution.extend({
  text: z.string(),
  start: z.int(),
  end: z.int(),
  kind: z.string(),
  negated: z.boolean(),
  known: z.boolean(),
  groups: z.record(z.string(), z.number()),
});

const Opinion = z.looseObject({
  label: z
    .string()
    .describe(
      "One of the model's classes, or unknown if the text is empty or in a language that the model does not read",
    ),
  score: z
    .number()
    .optional()
    .describe("The probability of positive minus that of negative. Absent if the model's classes have no polarity"),
  probabilities: ByLabel,
});

const Result = Opinion.extend({
  coverage: z.number().describe("The share of the words that the model knows"),
  language: z.string().describe("An ISO 639-1 code, or und for a text with no words to judge by"),
  targets: z
    .array(Opinion.extend({ name: z.string() }))
    .optional()
    .describe("The text's own target, and each other that it mentions"),
  sentences: z
    .array(Opinion.extend({ start: z.int(), end: z.int() }))
    .optional()
    .describe("With sentences"),
  mixed: z
    .boolean()
    .optional()
    .describe("With sentences: whether one is clearly positive and another clearly negative"),
  baseline: Contribution.optional().describe("With explain"),
  tokens: z.array(Token).optional().describe("With explain"),
});

const model = z.string().describe("The id of the model that answered");
const score = z.number().optional();

export const ErrorResponse = z.looseObject({ error: z.string() });

const id = Id.optional().describe("The item's, if it had one");
const ItemResult = z.union([Result.extend({ id }), ErrorResponse.extend({ id }).describe("In a bad item's place")]);

const Training = z.looseObject({ rowsByLabel: ByLabel, loss: z.string(), cost: z.number().optional(), seed: z.int() });

export const RESPONSES = {
  score: z.union([Result.extend({ model }), z.looseObject({ results: z.array(ItemResult), model })]),
  model: z.looseObject({
    id: z.string(),
    recipe: z.string(),
    languages: z.array(z.string()).describe("Those that it reads. With none, it scores every text"),
    classes: z.array(z.string()).describe("Sentiments, or from 2 to 64 of the user's own"),
    classShares: ByLabel,
    words: z.int(),
    lexicons: z.array(z.string()),
    vectorDimensions: z.int(),
    training: Training,
    joined: z.record(z.string(), Training).describe("By language, each other model that was adapted or joined to it"),
  }),
  lookUp: z.looseObject({
    term: z.string(),
    lexicons: z.array(z.looseObject({ lexicon: z.string(), affirmative: score, negatedFirst: score, negated: score })),
  }),
} satisfies Record<RouteName, z.ZodType>;
