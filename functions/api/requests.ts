import { z } from "zod";
import { LIMITS } from "../../shared/limits.ts";
import { NamedTargets } from "../../shared/model/targets/target-schema.ts";

// JSON.parse rounds a larger number, which would come back as another id.
export const Id = z
  .union([z.string().refine((id) => Buffer.byteLength(id) <= LIMITS.idBytes), z.int()])
  .describe(`Comes back with the result. At most ${LIMITS.idBytes} bytes`);

export type Id = z.infer<typeof Id>;

const target = z
  .string()
  .optional()
  .describe("The text's own target, which is answered whether it is mentioned or not");

export const TextWithId = z.strictObject({ id: Id.optional(), text: z.string(), target });

const requestOf = <Item extends z.ZodType>(item: Item) =>
  z
    .strictObject({
      text: z.string().optional(),
      texts: z.array(item).max(LIMITS.batchTexts).optional(),
      term: z
        .union([
          z.string(),
          z.strictObject({ start: z.int(), end: z.int() }),
          z.strictObject({ from: z.int(), to: z.int() }),
        ])
        .optional(),
      language: z
        .string()
        .optional()
        .describe(
          "An ISO 639-1 code. Every text is taken to be in that language. Without it, each text goes to the model of its own language",
        ),
      targets: NamedTargets.optional().describe("Each that a text mentions gets an answer"),
      target,
      sentences: z.boolean().optional().describe("Whether each sentence gets an answer too"),
      explain: z
        .boolean()
        .optional()
        .describe("How many tokens a request may explain depends on the model and on the languages of its texts"),
    })
    .refine(({ text, texts }) => (text === undefined) !== (texts === undefined), 'Give either "text" or "texts"');

export const ScoreRequest = requestOf(z.union([z.string(), TextWithId]));

/** Leaves the items to be judged one by one, so that a bad one fails alone. */
export const Envelope = requestOf(z.unknown());

export type Envelope = z.infer<typeof Envelope>;
