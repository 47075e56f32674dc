import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { rolesBy } from "../../../shared/records/layout.ts";
import { FileRecord } from "../../../shared/records/read/file-record.ts";
import { jsonRowParser } from "../../../shared/records/read/json-rows.ts";
import { RecordReader } from "../../../shared/records/read/record-reader.ts";

const layout = {
  ...rolesBy((role) => ["id", "text", "time"].indexOf(role)),
  name: "a.jsonl",
  format: "jsonl",
  delimiter: "",
  columns: ["id", "text", "user.joined"],
  fuller: [],
  kept: [],
};
const outcomeOf = (record, error) => (error ? { error } : { cells: record.cells.strings(), text: record.text });

function readTogether(lines) {
  const chunk = { bytes: Buffer.from(lines.join("\n")), before: { lines: 0, records: 0 } };
  const outcomes = lines.map(() => ({ error: "notice" }));
  for (const record = new RecordReader(layout, chunk); record.next(); )
    outcomes[record.number - 1] = outcomeOf(record, record.error);
  return outcomes;
}

function parseEach(lines) {
  const [record, parse] = [new FileRecord(layout), jsonRowParser(layout)];
  return lines.map((line) => outcomeOf(record, parse(line, record)));
}

const VALUES =
  String.raw`"good" "é😀" "" "a\"b" "a\\" "\u00e9\n" "\ud83d" "a\\n" "&amp;amp;" "<b>x</b>" "[deleted]" "b'x'"
  "RT" "cafÃ©" "\q" "open "a"b" 7 0 -0 -3 007 1.50 1e3 - 1x 1234567890123456789 null true false nul NaN 'py' [] [1] {} ,`
    .split(/\s+/)
    .concat('"a\tb"', '"a long text, with {brackets} and more than sixteen bytes"', "");
const SHAPES = [
  '{"id":#,"text":#}',
  '{ "text": # , "n": [#, #], "user": {"joined": #} }',
  '{"id":#,"text":#,"text":#}',
  '{"id":#,"text":#,"author_id":#}',
  '{"id":#,"text":#,"full_text":#}',
  '{"text":#,"retweeted_status":{"text":#}}',
  '{"id":#,"text":#,"uri":#,"cid":#}',
];

it.each(SHAPES)("reads lines like %s by their shape as it would by parsing", (shape) => {
  const value = fc.oneof(fc.constant('"plain"'), fc.constantFrom(...VALUES));
  const line = fc
    .tuple(fc.array(value, { minLength: 4, maxLength: 4 }), fc.constantFrom("", "", "", "}"))
    .map(([values, ending]) => shape.replaceAll("#", () => values.pop()) + ending);
  const lines = [shape.replaceAll("#", '"first"'), ...fc.sample(line, { seed: 1, numRuns: 1_500 })];
  expect(readTogether(lines)).toEqual(parseEach(lines));
});

it("does not parse the lines that are like the first", () => {
  const lines = Array.from({ length: 100 }, (_, id) => `{"id":${id},"text":"post ${id}","seen":null}`);
  const parse = vi.spyOn(JSON, "parse");
  expect(readTogether(lines)[99]).toEqual({ cells: ["99", "post 99", ""], text: "post 99" });
  expect(parse.mock.calls.length).toBeLessThan(5);
  parse.mockRestore();
});
