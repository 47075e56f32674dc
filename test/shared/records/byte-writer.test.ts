import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { ByteWriter } from "../../../shared/records/write/byte-writer.ts";

function written(write, staged) {
  const out = new ByteWriter(staged);
  write(out);
  return Buffer.from(out.finish()).toString();
}

const piece = fc.oneof(fc.string({ unit: "binary-ascii" }), fc.constantFrom(...'",;\t\r\n\\é😍', "a".repeat(15)));
// With a letter first, since a cell that starts like a formula gains an apostrophe.
const texts = fc.array(piece).map((pieces) => `x${pieces.join("")}`);

describe.each(["staged", "loose"])("a %s text", (kind) => {
  const check = (write, expected) =>
    fc.assert(
      fc.property(texts, (text) => {
        // What lies around the text must not leak into it.
        const source = Buffer.from(`",${text}",\n`);
        const output = written(
          (out) => write(out, source, 2, source.length - 3),
          kind === "staged" ? source : undefined,
        );
        expect(output).toBe(expected(text));
      }),
    );

  it("is JSON as JSON.stringify has it", () => check((out, ...span) => out.jsonString(...span), JSON.stringify));

  it("is a CSV cell as Papa Parse has it", () =>
    check(
      (out, ...span) => out.cell(true, ...span),
      (text) => (/[",;\t\r\n]/.test(text) ? Papa.unparse([[text]], { quotes: true }) : text),
    ));

  it("is a TSV cell with blanks for breaks", () =>
    check(
      (out, ...span) => out.cell(false, ...span),
      (text) => text.replace(/[\t\r\n]/g, " "),
    ));
});

it("writes whole numbers and millionths", () => {
  const edges = [0, 9, 10, 99_999_999, 100_000_000, 2 ** 32, Number.MAX_SAFE_INTEGER - 1];
  for (const value of [...edges, ...fc.sample(fc.maxSafeNat(), 200), ...fc.sample(fc.nat(), 200)]) {
    expect(written((out) => out.integer(value))).toBe(String(value));
  }
  for (const value of [0, -1, 1e6, -1e6, ...fc.sample(fc.integer({ min: -1e6, max: 1e6 }), 500)]) {
    const output = written((out) => out.numbers(out.keep("<"), Int32Array.of(value), out.keep(","), out.keep(">")));
    expect(output).toBe(`<${(value / 1e6).toFixed(6)}>`);
  }
});

it("grows for a text that becomes six times as long", () => {
  const source = Buffer.alloc(3_000_000, 1);
  expect(written((out) => out.jsonString(source, 0, source.length)) === JSON.stringify(`${source}`)).toBe(true);
});
