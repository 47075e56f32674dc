import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { loadModel } from "../library/index.ts";
import { read } from "./shared/records/read.ts";
import { damage, damaged } from "./support/damage.ts";

it.each(readdirSync("test/fixtures/inputs"))("reads a damaged %s, or names the file in its refusal", async (name) => {
  const original = readFileSync(`test/fixtures/inputs/${name}`);
  await fc.assert(
    fc.asyncProperty(damage, async (edits) => {
      const outcome = await read(name, damaged(original, edits)).catch((error) => error);
      if (outcome instanceof Error)
        expect(outcome).toMatchObject({ name: "InputError", message: expect.stringContaining(name) });
      else for (const { text, error } of outcome) expect(text ?? error).toBeTypeOf("string");
    }),
    { numRuns: 60 },
  );
});

it("refuses a workbook whose damage stalls a streaming unzipper", async () => {
  const edits = [
    [2629, 2, [176, 171]],
    [5544, 1, [124, 44]],
    [5186, 4, [0, 159]],
    [5495, 1, [174, 210]],
  ];
  const bytes = damaged(readFileSync("test/fixtures/inputs/openpyxl.xlsx"), edits);
  await expect(read("a.xlsx", bytes)).rejects.toThrow(/not a whole Excel workbook/);
});

const FIELDS =
  `text full_text id id_str tweet post data includes tweets meta record uri commit time_us did kind content reblog
  spoiler_text event payload actor object retweeted_status referenced_tweets extended_tweet type toString __proto__`.split(
    /\s+/,
  );

it("reads any JSON that has the platforms' field names in the wrong shapes", async () => {
  const { object } = fc.letrec((tie) => ({
    object: fc.dictionary(fc.constantFrom(...FIELDS), tie("value"), { maxKeys: 6 }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, true, "", "update", "retweeted"),
      tie("object"),
      fc.array(tie("value"), { maxLength: 2 }),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(object, fc.boolean(), async (record, isArray) => {
      const lines = [{ text: "first" }, record, { text: "last" }].map((each) => JSON.stringify(each));
      const records = await read("a.json", isArray ? `[${lines}]` : lines.join("\n"), { textColumn: "text" });
      expect([records[0].text, records.at(-1).text]).toEqual(["first", "last"]);
    }),
    { numRuns: 1000 },
  );
});

it("refuses every damaged model file with a message", async () => {
  const original = readFileSync("models/de.model");
  await fc.assert(
    // Mostly in the header, where a reader trusts lengths and offsets.
    fc.asyncProperty(damage, fc.constantFrom(40, 4000, original.length), async (edits, within) => {
      const bytes = damaged(original, edits, within);
      fc.pre(!bytes.equals(original));
      await expect(loadModel(bytes)).rejects.toMatchObject({ name: "InputError" });
    }),
    { numRuns: 40 },
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(300), (length) =>
      expect(loadModel(original.subarray(0, length)))
        .rejects.toMatchObject({ name: "InputError" })
        .then(() => true),
    ),
  );
});
