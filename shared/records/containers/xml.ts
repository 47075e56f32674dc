import { decodeXML } from "entities/decode";
// @ts-expect-error saxen has no types.
import { Parser } from "saxen";
import { LIMITS } from "../../limits.ts";
import type { ByteStream } from "../byte-streams.ts";

export interface XmlElement {
  readonly tag: string;
  readonly parent?: string;
  /** With entities as they stand. */
  readonly attributes: Readonly<Record<string, string | undefined>>;
  /** Of the `t` and `v` elements in it, but for phonetic runs. */
  readonly text: string;
}

const MOST_DEPTH = 100;

/** A workbook part's elements that have these tags, under any prefix, in the order in which they end. */
export async function* elementsOf(bytes: ByteStream, tags: readonly string[]): AsyncIterable<XmlElement[]> {
  const open: { tag: string; attributes?: XmlElement["attributes"] }[] = [];
  const ended: XmlElement[] = [];
  let [text, sinceEnd] = ["", 0];
  const addText = (piece: string): void => {
    const tag = open.at(-1)?.tag;
    if ((tag === "t" || tag === "v") && open.at(-2)?.tag !== "rPh") text += piece;
  };
  const parser = new Parser();
  parser.on("text", (piece: string) => addText(decodeXML(piece)));
  parser.on("cdata", addText);
  parser.on("openTag", (name: string, attributes: () => XmlElement["attributes"]) => {
    const tag = name.slice(name.indexOf(":") + 1);
    if (open.push({ tag, attributes: tags.includes(tag) ? attributes() : undefined }) > MOST_DEPTH)
      throw new Error("its XML is nested too deeply");
  });
  parser.on("closeTag", () => {
    const { tag = "", attributes } = open.pop() ?? {};
    if (attributes) ended.push({ tag, parent: open.at(-1)?.tag, attributes, text });
    if (attributes) text = "";
    if (!text) sinceEnd = 0;
  });
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for await (const piece of bytes) {
    sinceEnd += piece.length;
    parser.write(decoder.decode(piece, { stream: true }));
    // The parser holds, and searches again, all of a text or tag that has not ended.
    if (sinceEnd > LIMITS.recordBytes) throw new Error(`a cell is longer than ${LIMITS.recordBytes} bytes`);
    yield ended.splice(0);
  }
  parser.end();
  if (open.length > 0) throw new Error("its XML is cut short");
}
